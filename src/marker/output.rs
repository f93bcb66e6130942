//! What stands in for folded and cut output.
