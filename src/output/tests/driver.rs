//! Plays the host's part, and checks what must hold for any input. The fuzz targets use it too.

use serde_json::{Value, json};

use crate::dsh::message::NestedCall;
use crate::ledger::entry::OutputNote;
use crate::output::{OutputCall, StoredOutput, Trim};
use crate::settings::{Settings, SettingsPatch};

pub const FILE: &str = "/home/user/.dsh/dsh-diet/archive/0123456789ab.txt";

#[derive(Clone, Debug)]
pub struct Host {
    pub settings: Value,
    pub tool: &'static str,
    pub command: &'static str,
    pub chunk_bytes: usize,
    pub stock_chars: usize,
    pub wants_text: bool,
    pub made: Option<Vec<NestedCall>>,
}

#[derive(Debug, PartialEq)]
pub struct Trimmed {
    /// What the model gets.
    pub text: String,
    pub archive: Option<String>,
    pub note: Option<OutputNote>,
}

fn length(text: &str) -> usize {
    text.encode_utf16().count()
}

impl Host {
    pub fn running(command: &'static str) -> Self {
        Self {
            settings: json!({}),
            tool: "bash",
            command,
            chunk_bytes: 1 << 16,
            stock_chars: 49_984,
            wants_text: false,
            made: None,
        }
    }

    pub fn with(self, settings: Value) -> Self {
        Self { settings, ..self }
    }

    pub fn trim(&self, bytes: impl AsRef<[u8]>) -> Trimmed {
        let bytes = bytes.as_ref();
        let original = String::from_utf8_lossy(bytes).into_owned();
        let logged = &original[original.char_indices().nth_back(self.stock_chars - 1).map_or(0, |(at, _)| at)..];
        let settings = Settings::resolve(&SettingsPatch(self.settings.as_object().unwrap().clone()), None).unwrap();
        let call = OutputCall {
            tool: self.tool.into(),
            arguments: json!({ (if self.tool == "grep" { "pattern" } else { "command" }): self.command }),
            archive_dir: "/home/user/.dsh/dsh-diet/archive".into(),
            logged: logged.into(),
            stock_chars: Some(self.stock_chars),
            wants_text: self.wants_text,
            made: self.made.clone(),
            chars: length(&original),
            ..OutputCall::default()
        };
        let Some(mut trim) = Trim::begin(&settings, call).unwrap() else {
            return Trimmed { text: original, archive: None, note: None };
        };
        let status = trim.status().to_owned();
        let status_bytes = (0..=status.len()).find(|&n| String::from_utf8_lossy(&bytes[bytes.len() - n..]) == status);
        let body = &bytes[..bytes.len() - status_bytes.unwrap()];
        let chunks = || body.chunks(self.chunk_bytes).map(|chunk| (false, chunk)).chain([(true, &[][..])]);
        let fits = chunks().all(|(last, chunk)| !trim.feed(chunk, last, &mut Vec::new()).needs_archive);
        let archive = (!fits).then(|| {
            let mut archived = Vec::new();
            for (last, chunk) in chunks() {
                trim.feed(chunk, last, &mut archived);
            }
            String::from_utf8(archived).expect("the archive is well-formed text")
        });
        let outcome =
            trim.finish(archive.as_ref().map(|_| StoredOutput { file: FILE.into(), unwrapped: None })).unwrap();
        Trimmed { text: outcome.text.unwrap_or(original), archive, note: Some(outcome.note) }
    }

    /// Trims, and asserts every promise that does not depend on what the text means.
    pub fn checked(&self, bytes: impl AsRef<[u8]>) -> Trimmed {
        let (trimmed, original) = (self.trim(&bytes), String::from_utf8_lossy(bytes.as_ref()));
        let text = &trimmed.text;
        assert!(*text == original || length(text) < length(&original), "a rewrite is smaller");
        assert_eq!(text.trim().is_empty(), original.trim().is_empty(), "text never becomes nothing");
        assert!(text.ends_with("[exit code: 1]") || !original.ends_with("\n[exit code: 1]"), "the exit code is last");
        assert_eq!(&self.trim(text).text, text, "trimming twice equals trimming once");
        if let Some(archive) = &trimmed.archive {
            let inline_chars = self.settings["maxInlineChars"].as_u64().map_or(usize::MAX, |chars| chars as usize);
            assert!(length(text) <= inline_chars.min(self.stock_chars));
            assert!(!archive.contains('\0'), "DSH's read opens it");
            assert!(archive.split('\n').all(|row| length(row) <= 2000), "DSH's read shows every row whole");
            assert!(text.contains(&format!(" {FILE} ")));
            assert_accounts_for(&text.replace('\0', "␀"), archive);
        }
        trimmed
    }
}

/// The first and last line that a gap's marker names.
pub fn gap(line: &str) -> Option<(usize, usize)> {
    let (what, range) = line.strip_prefix('[')?.split_once(" omitted: ")?;
    let range = range.trim_start_matches("lines ").split([']', ':', ';']).next()?;
    let (first, last) = range.split_once('-').unwrap_or((range, range));
    what.split(' ').next()?.parse::<usize>().ok()?;
    first.parse().ok().zip(last.parse().ok())
}

/// Whether a line quotes a row of the archive by its number. It must have only words of that row.
fn is_quotation(line: &str, rows: &[&str]) -> bool {
    let Some((number, quoted)) = line.strip_prefix("[line ").and_then(|rest| rest.split_once(": ")) else {
        return false;
    };
    let row = rows[number.parse::<usize>().unwrap() - 1];
    assert!(quoted[..quoted.len() - 1].split([' ', '…']).all(|word| row.contains(word)), "{line} is not of {row:?}");
    true
}

/// Each row of the archive is shown verbatim, in order, or lies in the range of the marker that stands in its place.
fn assert_accounts_for(text: &str, archive: &str) {
    let rows: Vec<_> = archive.split_terminator('\n').collect();
    let body = text[..text.rfind("[dsh-diet shortened").unwrap()].split("[Entries under").next().unwrap();
    let shown =
        || body.split_terminator('\n').filter(|line| !is_quotation(line, &rows) && !line.starts_with("[also: "));
    if [" hit omitted", " hits omitted", " characters omitted]"].iter().any(|marker| body.contains(marker)) {
        // `searches.rs` accounts for each hit. Here, what stays is only checked to be verbatim and in order.
        let (whole, mut at) = (rows.concat(), 0);
        let pieces = shown().flat_map(|line| line.split(" characters omitted]")).filter(|it| !it.contains(" omitted"));
        for piece in pieces.map(|piece| piece.trim_end_matches(char::is_numeric).trim_end_matches('[')) {
            at += whole[at..].find(piece).unwrap_or_else(|| panic!("{piece:?} is not verbatim"));
        }
        return;
    }
    if shown().any(|line| gap(line).is_some() && line.contains(" omitted: lines ")) {
        // JSON is cut inside rows, and its markers name the rows that they touch.
        let (whole, mut at) = (rows.concat(), 0);
        for line in shown() {
            match gap(line) {
                Some((first, last)) => assert!(0 < first && first <= last && last <= rows.len(), "{line}"),
                None => at += whole[at..].find(line).unwrap_or_else(|| panic!("{line:?} is not verbatim")),
            }
        }
        return;
    }
    let (mut next, mut folder) = (0, "");
    for mut line in shown() {
        // An empty last row with no line end takes no bytes in the file.
        if line.is_empty() && next == rows.len() {
            continue;
        }
        // A listing loses its padding, and may have its folders on lines of their own.
        let path = rows[next].trim_end();
        let is_whole =
            line == path || line.strip_prefix("  ").is_some_and(|name| path.strip_prefix(folder) == Some(name));
        let is_folder = line.ends_with(['/', '\\']) && path.starts_with(line);
        folder = if is_folder { line } else { folder };
        if is_whole || is_folder && path.len() < 400 {
            next += usize::from(is_whole);
            continue;
        }
        if let Some((first, last)) = gap(line).filter(|_| !line.starts_with(rows[next]) || rows[next].len() < 12) {
            assert_eq!(first, next + 1, "{line}");
            next = last;
            continue;
        }
        loop {
            line = line.strip_prefix(rows[next]).unwrap_or_else(|| panic!("{line:?} is not row {}", next + 1));
            next += 1;
            if line.is_empty() {
                break;
            }
        }
    }
    assert_eq!(next, rows.len());
}
