//! Why the core refused something. Each error displays as words that a person can be shown.

use thiserror::Error;

use crate::sentence::Sentence;

#[derive(Debug, Error)]
pub enum Error {
    #[error("{}", .0.text)]
    Settings(Sentence),
    #[error(transparent)]
    Pattern(#[from] PatternError),
    #[error("the core has no operation {0:?}")]
    NoSuchOperation(String),
    #[error("the core cannot read its input: {0}")]
    Json(#[from] serde_json::Error),
    #[error("this engine of the core is not at that step of that job")]
    OutOfOrder,
}

impl From<Sentence> for Error {
    fn from(mistake: Sentence) -> Self {
        Self::Settings(mistake)
    }
}

/// What is wrong with a person's regular expression. It follows the name of the option.
#[derive(Debug, Error)]
pub enum PatternError {
    #[error("must be at most {limit} bytes long, not {length}")]
    TooLong { limit: usize, length: usize },
    #[error("must be a regular expression that the Rust regex crate accepts: {0}")]
    Invalid(String),
}

/// Why a record or a ledger cannot be read.
#[derive(Debug, Error)]
pub enum StoredError {
    /// In the host's words.
    #[error("{0}")]
    Unopened(String),
    #[error(transparent)]
    Damaged(#[from] serde_json::Error),
    #[error("its format is {found}, and this version of dsh-diet reads formats up to {newest}")]
    UnknownFormat { found: u64, newest: u64 },
    #[error("it names no format")]
    NoFormat,
    #[error("{}", .0.text)]
    Overrides(Sentence),
}
