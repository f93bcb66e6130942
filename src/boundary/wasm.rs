//! The WebAssembly binding. One instance holds one engine, so a trap ends that engine and no other.
//!
//! The host asks for room with [`reserve`], writes the operation, the JSON and the bytes there one after another, and
//! runs [`call`], which answers through one of the three imports.

use std::cell::{Cell, RefCell};

use super::engine::Engine;
use super::operations;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn replied(json: *const u8, json_len: usize, bytes: *const u8, bytes_len: usize);
    safe fn refused(text: *const u8, len: usize);
    safe fn panicked(text: *const u8, len: usize);
}

thread_local! {
    static ENGINE: RefCell<Engine> = RefCell::default();
    static INPUT: Cell<Vec<u8>> = const { Cell::new(Vec::new()) };
}

#[unsafe(no_mangle)]
extern "C" fn stamp() -> *const u8 {
    super::stamp::STAMP.as_ptr()
}

#[unsafe(no_mangle)]
extern "C" fn start() {
    std::panic::set_hook(Box::new(|info| {
        let text = info.to_string();
        panicked(text.as_ptr(), text.len());
    }));
}

#[unsafe(no_mangle)]
extern "C" fn reserve(len: usize) -> *mut u8 {
    let mut input = vec![0; len];
    let address = input.as_mut_ptr();
    INPUT.set(input);
    address
}

#[unsafe(no_mangle)]
extern "C" fn call(operation_len: usize, json_len: usize) {
    let input = INPUT.take();
    let (text, bytes) = input.split_at(operation_len + json_len);
    let (operation, json) = str::from_utf8(text).expect("the host writes UTF-8").split_at(operation_len);
    match ENGINE.with_borrow_mut(|engine| operations::call(engine, operation, json, bytes)) {
        Ok(reply) => replied(reply.json.as_ptr(), reply.json.len(), reply.bytes.as_ptr(), reply.bytes.len()),
        Err(refusal) => {
            let text = refusal.to_string();
            refused(text.as_ptr(), text.len());
        }
    }
}
