#![no_main]

libfuzzer_sys::fuzz_target!(|file: &[u8]| dsh_diet::fuzzing::session_log(file));
