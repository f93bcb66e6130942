fn main() {
    // On Windows this would only link libnode.dll, and the core looks Node's functions up at run time.
    #[cfg(feature = "node")]
    if std::env::var_os("CARGO_CFG_WINDOWS").is_none() {
        napi_build::setup();
    }
    println!("cargo::rerun-if-changed=build.rs");
}
