//! Reads a model's id, which each provider spells its own way: `claude-opus-5-5`, `anthropic/claude-opus-5.5`,
//! `us.anthropic.claude-opus-5-5-v1:0`.

/// Major and minor.
pub type Version = (u8, u8);

/// Longer numbers are dates.
const MAX_VERSION_DIGITS: usize = 2;

/// An id's runs of letters and of digits, in lower case.
pub struct Name(Vec<String>);

impl Name {
    pub fn of(id: &str) -> Self {
        let id = id.to_ascii_lowercase();
        let is_one_run = |a: &u8, b: &u8| {
            a.is_ascii_digit() && b.is_ascii_digit() || a.is_ascii_lowercase() && b.is_ascii_lowercase()
        };
        let runs = id.as_bytes().chunk_by(is_one_run).filter(|run| run[0].is_ascii_alphanumeric());
        Self(runs.map(|run| String::from_utf8_lossy(run).into_owned()).collect())
    }

    pub fn has(&self, word: &str) -> bool {
        self.0.iter().any(|own| own == word)
    }

    /// The first number that follows `word`.
    pub fn version_after(&self, word: &str) -> Option<Version> {
        let is_word = |run: &&String| !run.starts_with(|first: char| first.is_ascii_digit());
        let mut rest = self.0.iter().skip_while(|own| *own != word).skip_while(is_word);
        let mut number = || rest.next().filter(|run| run.len() <= MAX_VERSION_DIGITS)?.parse().ok();
        Some((number()?, number().unwrap_or(0)))
    }
}
