#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| dsh_diet::fuzzing::output(
    &format!("[{}", r#"{"a":[1,"b"]},"#.repeat(80)),
    input
));
