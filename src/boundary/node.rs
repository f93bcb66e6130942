//! The Node-API binding: conversions and panic containment.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};

use napi::bindgen_prelude::{Buffer, Error, Result, Status};
use napi_derive::napi;

use super::{engine, operations};

thread_local! {
    static LAST_PANIC: Cell<String> = const { Cell::new(String::new()) };
}

#[napi]
pub fn stamp() -> &'static str {
    super::stamp::STAMP
}

#[napi(object, object_from_js = false)]
pub struct NodeReply {
    pub json: String,
    pub bytes: Option<Buffer>,
}

#[napi]
pub struct Engine(engine::Engine);

#[napi]
impl Engine {
    #[napi(constructor, catch_unwind)]
    pub fn new() -> Self {
        // The default hook prints to DSH's terminal. This library has its own copy of std, so no other addon is
        // affected.
        static HOOK: std::sync::Once = std::sync::Once::new();
        HOOK.call_once(|| panic::set_hook(Box::new(|info| LAST_PANIC.set(info.to_string()))));
        Self(engine::Engine::default())
    }

    #[napi(catch_unwind)]
    pub fn call(&mut self, operation: String, json: String) -> Result<String> {
        Ok(self.contained(&operation, &json, &[])?.json)
    }

    #[napi(catch_unwind)]
    pub fn exchange(&mut self, operation: String, json: String, bytes: Option<&[u8]>) -> Result<NodeReply> {
        let reply = self.contained(&operation, &json, bytes.unwrap_or_default())?;
        Ok(NodeReply { json: reply.json, bytes: (!reply.bytes.is_empty()).then(|| reply.bytes.into()) })
    }

    /// Frees the state now, since the garbage collector cannot see how large it is.
    #[napi(catch_unwind)]
    pub fn close(&mut self) {
        self.0 = engine::Engine::default();
    }

    /// The status becomes the error's `code`, by which the loader tells a refusal from a panic.
    fn contained(&mut self, operation: &str, json: &str, bytes: &[u8]) -> Result<operations::Reply> {
        match panic::catch_unwind(AssertUnwindSafe(|| operations::call(&mut self.0, operation, json, bytes))) {
            Ok(reply) => reply.map_err(|refusal| Error::new(Status::InvalidArg, refusal.to_string())),
            Err(_) => Err(Error::new(Status::GenericFailure, LAST_PANIC.take())),
        }
    }
}
