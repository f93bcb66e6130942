#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| dsh_diet::fuzzing::output(&"./src/a/b.rs\n./src/c.rs\n".repeat(50), input));
