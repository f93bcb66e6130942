#![no_main]

libfuzzer_sys::fuzz_target!(|command: &str| dsh_diet::fuzzing::command_line(command));
