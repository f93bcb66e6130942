//! What stands in for repeated and swept text.
