//! Which source a core was built from.

/// Set by the build scripts, which later find it among the core's bytes. Both bindings export it to keep it there.
pub const STAMP: &str = match option_env!("DSH_DIET_STAMP") {
    Some(stamp) => stamp,
    None => "unstamped",
};
