//! What a shell command line does, as far as its words tell.

/// Programs that print a file as it is, when given one word.
const WHOLE_PRINTERS: &str = "cat type get-content gc";
/// Programs that print lines of a file.
const PART_PRINTERS: &str = "sed head tail nl bat batcat tac zcat less more";
/// Programs, and calls in a one-line script, that print what they pick from files or pages.
const PICKERS: &str = "awk gawk cut paste diff colordiff sdiff grep egrep rg ag jq yq curl select-string sls \
    readfilesync readalltext read_text open";
const SEARCHERS: &str = "grep egrep fgrep zgrep rg ag findstr select-string sls";
const VERSION_CONTROL: &str = "git gh svn hg jj";
const PRINTING_VERBS: &str = "show blame cat-file format-patch -p --patch";
/// A longer command is a script, and the paths in it are not what it prints.
const MAX_PATHS: usize = 8;

/// How much of a command's output is the text of files, from most to least.
#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub enum Prints {
    WholeFile,
    PartOfFiles,
    /// Text picked from files, or mixed with other output, as by a search or a diff.
    Excerpts,
    Nothing,
}

fn is_one_of(words: &str, word: &str) -> bool {
    words.as_bytes().split(|&byte| byte == b' ').any(|known| known.eq_ignore_ascii_case(word.as_bytes()))
}

/// Most commands of a session start with the same `cd`.
pub fn without_cd(command: &str) -> &str {
    let moves = command.split_once(' ').is_some_and(|(first, _)| is_one_of("cd set-location", first));
    let end = command.find(['&', ';', '\n']).filter(|_| moves);
    end.map_or(command, |end| command[end..].trim_start_matches(['&', ';']))
}

/// The words of each stage of a pipeline, without their folders. Quotes split too, which reaches into `sh -c '…'`.
fn stages(command: &str) -> Vec<Vec<String>> {
    let words = |stage: &str| {
        let words = stage.split(|c: char| c.is_whitespace() || ";&()`'\"{}".contains(c));
        let names = words.filter_map(|word| word.trim_end_matches(".exe").rsplit(['/', '\\', '.', ':']).next());
        names.filter(|name| !name.is_empty()).map(str::to_owned).collect()
    };
    command.to_lowercase().replace("||", ";").split('|').map(words).collect()
}

pub fn prints(command: &str) -> Prints {
    let words: Vec<_> = without_cd(command).split_whitespace().take(4).collect();
    let is_file_of_commit = |word: &&str| word.split_once(':').is_some_and(|(_, path)| !path.is_empty());
    match words[..] {
        _ if command.contains("<<") => {}
        [program, _] | [program] if is_one_of(WHOLE_PRINTERS, program) => return Prints::WholeFile,
        [program, ..] if is_one_of(WHOLE_PRINTERS, program) || is_one_of(PART_PRINTERS, program) => {
            return Prints::PartOfFiles;
        }
        // Not the whole file: its lines may have other numbers now.
        ["git", "show" | "cat-file", ref rest @ ..]
            if rest.iter().filter(|word| !word.starts_with('-')).any(is_file_of_commit) =>
        {
            return Prints::PartOfFiles;
        }
        _ => {}
    }
    // A printer right after a pipe only filters what another program wrote, as in `make | tail`.
    let has_excerpts = stages(command).iter().enumerate().any(|(stage, words)| {
        let has = |known, skipped| words.iter().skip(skipped).any(|word| is_one_of(known, word));
        [WHOLE_PRINTERS, PART_PRINTERS, PICKERS].into_iter().any(|known| has(known, usize::from(stage > 0)))
            || has("get-content gc", 0)
            || (has(VERSION_CONTROL, 0) && has(PRINTING_VERBS, 0))
    });
    if has_excerpts { Prints::Excerpts } else { Prints::Nothing }
}

/// Whether a command's output starts with what matters: the newest entries, the largest, or the start that was asked for.
pub fn starts_with_gist(command: &str) -> bool {
    let command = command.trim_end_matches(|last: char| last.is_whitespace() || last == ';');
    let last = command.rsplit(['\n', ';']).next().and_then(|last| last.rsplit("&&").next()).unwrap_or_default();
    // What runs inside `$(…)` prints nothing.
    let outside = last
        .split("$(")
        .enumerate()
        .map(|(at, part)| if at > 0 { part.split_once(')').unwrap_or_default().1 } else { part });
    let stages = stages(&outside.collect::<String>());
    let has = |known: &str| stages.iter().flatten().any(|word| is_one_of(known, word));
    let has_flag = |letter| {
        stages.iter().flatten().any(|word| word.starts_with('-') && !word.starts_with("--") && word.contains(letter))
    };
    let is_newest_first = has(VERSION_CONTROL) && has("log reflog list") || has("ls") && has_flag('t');
    let is_reversed = has("--reverse tac") || has("ls") && has_flag('r');
    !has("tail -last") && (has("head -first") || is_newest_first && !is_reversed)
}

/// Whether a command keeps only the lines that match a pattern.
pub fn searches(command: &str) -> bool {
    stages(command).iter().flatten().any(|word| is_one_of(SEARCHERS, word))
}

/// The plain words of the pattern that a command searches for, in lower case: the longest of each alternative.
pub fn sought_words(command: &str) -> Vec<String> {
    let mut words = command.split_inclusive(char::is_whitespace);
    words.find(|word| is_one_of(SEARCHERS, word.trim().rsplit(['/', '|']).next().unwrap_or_default()));
    let is_option = |word: &&str| word.starts_with('-') || word.trim().bytes().all(|byte| byte.is_ascii_digit());
    let rest: String = words.skip_while(is_option).collect();
    let pattern = match rest.chars().next() {
        Some(quote @ ('"' | '\'')) => rest[1..].split(quote).next(),
        _ => rest.split_whitespace().next(),
    };
    let longest = |alternative: &str| {
        let without_classes =
            ["\\b", "\\s", "\\w", "\\d"].iter().fold(alternative.to_owned(), |text, class| text.replace(class, " "));
        let words = without_classes.split(|c: char| !c.is_alphanumeric() && c != '_');
        words.max_by_key(|word| word.len()).filter(|word| word.len() > 1).map(str::to_ascii_lowercase)
    };
    pattern.unwrap_or_default().split('|').filter_map(longest).take(MAX_PATHS).collect()
}

/// Whether a command is run for its warnings.
pub fn lints(command: &str) -> bool {
    let command = command.to_lowercase();
    ["lint", "clippy", "check", "warn", "-wall", "vet ", "ruff", "tidy"].iter().any(|sign| command.contains(sign))
}

pub fn is_path_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.' | b'/' | b'-' | 0x80..)
}

/// Whether a word ends in a name and an extension, as `main.rs` does.
pub fn is_file_name(word: &str) -> bool {
    word.rsplit_once('.').is_some_and(|(stem, extension)| {
        stem.ends_with(|last| !matches!(last, '.' | '/'))
            && (1..=5).contains(&extension.len())
            && extension.starts_with(|first: char| first.is_ascii_alphabetic())
            && extension.bytes().all(|byte| byte.is_ascii_alphanumeric())
    })
}

/// The files that a command names: in its first line, and in later ones that print.
pub fn paths_in(command: &str) -> Vec<&str> {
    let lines = without_cd(command).trim_start().lines().enumerate();
    let lines = lines.filter(|&(at, line)| at == 0 || line.contains('.') && prints(line) != Prints::Nothing);
    let words = lines.flat_map(|(_, line)| line.split(|c: char| c.is_ascii() && c != '\\' && !is_path_byte(c as u8)));
    words.filter(|word| is_file_name(word)).take(MAX_PATHS).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_says_how_much_of_its_output_is_file_text() {
        for (command, expected) in [
            (r"Set-Location C:\repo; GC SRC\A.py", Prints::WholeFile),
            ("cd /repo && sed -n '1,20p' src/a.py", Prints::PartOfFiles),
            ("git show HEAD:a.py", Prints::PartOfFiles),
            ("git show --format=%h:%s HEAD", Prints::Excerpts),
            ("make; grep -n x a.py", Prints::Excerpts),
            ("make | tail", Prints::Nothing),
            ("python src/a.py", Prints::Nothing),
        ] {
            assert_eq!(prints(command), expected, "{command}");
        }
    }

    #[test]
    fn a_search_says_what_it_looks_for() {
        assert_eq!(sought_words("grep -n -C 2 retryLimit app.min.js"), ["retrylimit"]);
        assert_eq!(sought_words(r#"cat a.js | rg -i "\bmax Retries\(|back_off" -"#), ["retries", "back_off"]);
        assert_eq!(sought_words("make all"), [""; 0]);
    }

    #[test]
    fn some_commands_print_what_matters_first() {
        for command in ["git log --oneline -8", "cd a && ls -lt", "tsc 2>&1 | head -20", "gci | select -First 9"] {
            assert!(starts_with_gist(command), "{command}");
        }
        for command in ["git log --reverse", "ls -ltr", "git log | tail", "git log -3 && make", "make"] {
            assert!(!starts_with_gist(command), "{command}");
        }
    }
}
