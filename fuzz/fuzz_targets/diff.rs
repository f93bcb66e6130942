#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| dsh_diet::fuzzing::output(
    &"diff --git a/f b/f\n@@ -1 +1,2 @@\n a\n+b\n".repeat(30),
    input
));
