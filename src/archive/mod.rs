//! The archive's rules. The host does the file work, and hands over `index.jsonl` as it grows.
//!
//! - `index` adds its lines up to what the folder holds.
//! - `eviction` says what goes when the archive is over its cap.
//! - `owners` says which sessions name a file, and so what a purge may delete.
//!
//! No rule changes an [`Index`]. It answers with lines for the host to append, and learns of them by reading them back,
//! just as it learns of another process's.

pub mod eviction;
pub mod index;
pub mod owners;

pub use index::Index;
