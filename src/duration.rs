//! Lengths of time, in the milliseconds that the host's clock counts.

pub const MINUTE_MS: u64 = 60_000;
pub const DAY_MS: u64 = 24 * 60 * MINUTE_MS;
