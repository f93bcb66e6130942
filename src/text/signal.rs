//! What the words of one line say about it. A word counts only by itself, not inside a path, a flag or a name.

use std::sync::LazyLock;

use regex::bytes::{Regex, RegexBuilder};

use crate::error::PatternError;
use crate::settings::compile_pattern;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Signal {
    /// Reports a success, whatever else it says.
    Passed,
    None,
    Warning,
    /// Names a place in the source, as a stack frame does.
    Location,
    /// Has a word that comes up when something is wrong.
    Trouble,
    /// Has the form in which tools report a failure.
    Failure,
    /// Matches `significantPattern`.
    AskedFor,
}

/// `‹` and `›` stand for the edges of a word.
pub fn pattern(source: &str) -> Regex {
    let source = source.replace('‹', r"(?:^|[^\w/.\\$-])").replace('›', r"(?:$|[^\w/.\\=-]|\.(?:$|\W))");
    RegexBuilder::new(&source).unicode(false).ignore_whitespace(true).build().expect("the built-in patterns are valid")
}

static FAILURE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"‹(?i:error|fatal|panic|fail|failed|failures?|exception)(?:\[\w+\]|\ [A-Z]+\d+)?\ ?(?:[!\]]|:(?:$|[^:]))
        | ‹(?:ERRORS?|FAIL|FAILED|FAILURES?|FATAL|CRITICAL|PANIC|ERR!|SIGSEGV|SIGABRT)›
        | [a-z](?:Error|Exception|Failure)(?::\ |:?$)
        | ^\s*(?:Error|Failed|Failure)›
        | \d:?\s+error\s
        | Traceback\ \( | (?i:stack\ ?(?:trace|traceback|backtrace):) | panicked\ at | Caused\ by
        | undefined\ reference | (?i:segmentation\ fault) | :\ \*\*\*\  | CMake\ Error | npm\ error
        | ^E\ \ | ^\s*not\ ok\  | ^\s*\d+\)\ \S | ^_{3,}\ .+\ _{3,}$ | ^\s*\[-\]\  | ^\s*\*\*\ \(
        | ^[A-Z][a-z]+-[A-Z][A-Za-z]+\ ?:\ [^\n]*(?:\.|。|\.ps1:\d+)$ | \+\ FullyQualifiedErrorId
        | ✗ | ✘ | ✖ | ✕ | ❌ | ● | ⨯ | ^\s*×
        | 错误 | 失败 | 异常 | 致命 | 錯誤 | 失敗",
    )
});

/// A count of failures that is not zero outweighs any success on the same line.
static FAILURE_COUNT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"‹[1-9]\d*\ (?i:(?:tests?\ )?(?:failed|failing|errors?|failures?|problems?))(?:$|[\ ,.;)(])
        | ‹(?i:failures|failed|errors)(?::\ +|=)[1-9]
        | (?:未|不|没|没有|未能)(?:通过|成功)(?:$|。|，|！|\s)",
    )
});

/// Words that deny a failure, in a count or a negation. What they deny is no sign of one.
static DENIAL: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i:fail(?:ures|ed)|errors):\ +0(?:$|[,;)|]|\s+(?:\||\w+:)) | ‹0\ (?:failed|failures|errors)› | ^\s*0\ Error
        | (?:失败|错误)(?::|：)?\ *0(?:$|[,;\s]|，|。|个) | ‹0\ ?个(?:错误|失败)
        | (?:无|没有|未发现|未出现|未发生)(?:任何)?(?:错误|失败|异常)",
    )
});

static TROUBLE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"‹(?i:errors?|errored|fail(?:s|ed|ing|ures?)?|fatal|exceptions?|cannot|can't|could\ ?n[o']t|unable|denied
            |refused|rejected|timed\ out|invalid|illegal|(?:un)?expected|actual|missing|undefined|unresolved|unknown
            |unrecognized|assert\w*|abort(?:ed|ing)?|killed|crash(?:ed)?|mismatch(?:ed)?|conflicts?|no\ such
            |not\ (?:found|defined|available|supported|allowed|recognized|installed)|(?:does|did)\ ?n[o']t
            |out\ of\ memory|no\ space|(?:exit|exited\ with)(?:\ code|\ status)?:?\ [1-9]\d*)›
        | [a-z](?:Error|Exception)›
        | 无法 | 未找到 | 找不到 | 不存在 | 拒绝 | 超时 | 未定义 | 无效 | 缺少 | 崩溃",
    )
});

static ERROR_WORD: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i:err|fail|fatal|panic|exception) | 错误 | 失败 | 异常 | 致命 | 錯誤 | 失敗"));

static LOCATION: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r#"\w\.[A-Za-z]\w{0,6}(?::\d+|\(\d+[,)]|"?,?\ line\ \d)|^\s+at\ \S+\(|\bat\ line\ \d|^@@\ -|行:\ ?\d"#)
});

static WARNING: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"‹(?i:warn(?:ings?)?|deprecated|deprecation)› | ^w:\  | 警告"));

static PASSED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^\s*(?:\[\w+\]\s*)?(?:ok\b|(?:---\ )?PASS|Passed\ |===\ (?:RUN|PAUSE|CONT)|✓|✔|√|\[\+\]|\[\s*(?:OK|RUN)\s*\])
        | ‹(?:PASSED|SKIPPED|XFAIL)› | (?:\.\.\.?|:)\ *(?:ok|OK|ignored|skipped|yes|no)$ | \ passed\ \(\d
        | 通过$",
    )
});

static HEADING: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^\#{1,4}\ \S | ^\[[\w.-]+\]\s*$ | ^\w[\w\ *:<>&]*\ \**[\w:]+\([^;]*$
        | ^\s*(?:(?:pub(?:\(\w+\))?|export|default|async|static|abstract|unsafe)\ )*
            (?:fn|def|func|function|class|struct|enum|trait|impl|interface|type|module|namespace|public|private)[\ <]",
    )
});

#[derive(Clone)]
pub struct Signals {
    asked_for: Option<regex::Regex>,
}

impl Signals {
    pub fn new(significant_pattern: &str) -> Result<Self, PatternError> {
        let asked_for = Some(significant_pattern).filter(|pattern| !pattern.is_empty());
        Ok(Self { asked_for: asked_for.map(compile_pattern).transpose()? })
    }

    pub fn is_asked_for(&self, text: &str) -> bool {
        self.asked_for.as_ref().is_some_and(|pattern| pattern.is_match(text.trim_end_matches('\r')))
    }

    pub fn is_failure(&self, text: &str) -> bool {
        self.asked_for.is_none() && FAILURE.is_match(text.trim_ascii_end().as_bytes())
    }

    /// `message` is `line` without its time stamp. The user's pattern takes the place of the built-in words.
    pub fn read(&self, line: &str, message: &str) -> Signal {
        if self.asked_for.is_some() {
            return if self.is_asked_for(line) { Signal::AskedFor } else { Signal::None };
        }
        of(message)
    }
}

/// What the built-in words say about a line.
pub fn of(line: &str) -> Signal {
    let has = |pattern: &Regex| pattern.is_match(line.trim_ascii_end().as_bytes());
    if has(&FAILURE_COUNT) {
        Signal::Failure
    } else if has(&PASSED) {
        Signal::Passed
    } else if has(&DENIAL) {
        let rest = DENIAL.replace_all(line.trim_ascii_end().as_bytes(), b" ");
        if FAILURE.is_match(&rest) { Signal::Failure } else { Signal::Passed }
    } else if has(&FAILURE) {
        Signal::Failure
    } else if has(&WARNING) {
        Signal::Warning
    } else if has(&TROUBLE) {
        Signal::Trouble
    } else if has(&LOCATION) {
        Signal::Location
    } else {
        Signal::None
    }
}

pub fn has_location(line: &str) -> bool {
    LOCATION.is_match(line.as_bytes())
}

pub fn has_error_word(line: &str) -> bool {
    ERROR_WORD.is_match(line.as_bytes())
}

/// Whether a line of source text or prose starts a definition or a section.
pub fn is_heading(line: &str) -> bool {
    HEADING.is_match(line.as_bytes())
}

#[cfg(test)]
mod tests {
    use super::{Signal, of};

    #[test]
    fn a_zero_or_a_negation_denies_only_what_it_belongs_to() {
        for line in
            ["Passed: 9, Failed: 0, Skipped: 1", "9 passed, 0 failed", "失败：0", "编译完成，没有错误", "校验通过"]
        {
            assert_eq!(of(line), Signal::Passed, "{line}");
        }
        for line in [
            "Error: bind failed: 0.0.0.0:8080 is in use",
            "write failed: 0 bytes were sent",
            "FATAL: no tests ran, 0 failed",
            "连接失败：0.0.0.0:8080",
            "校验未通过",
            "部署不成功。",
        ] {
            assert_eq!(of(line), Signal::Failure, "{line}");
        }
    }
}
