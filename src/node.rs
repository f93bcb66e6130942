//! The Node-API binding: conversions and panic containment.

use napi::bindgen_prelude::{Buffer, Error, Result};
use napi_derive::napi;

#[napi(object, object_from_js = false)]
pub struct Reply {
    pub json: String,
    pub bytes: Option<Buffer>,
}

#[napi]
#[derive(Default)]
pub struct Engine(crate::Engine);

#[napi]
impl Engine {
    #[napi(constructor, catch_unwind)]
    pub fn new() -> Self {
        Self::default()
    }

    #[napi(catch_unwind)]
    pub fn call(&mut self, operation: String, json: String, bytes: Option<&[u8]>) -> Result<Reply> {
        let reply = self.0.call(&operation, &json, bytes.unwrap_or_default()).map_err(Error::from_reason)?;
        Ok(Reply { json: reply.json, bytes: (!reply.bytes.is_empty()).then(|| reply.bytes.into()) })
    }

    /// Frees the state now, since the garbage collector cannot see how large it is.
    #[napi(catch_unwind)]
    pub fn close(&mut self) {
        self.0 = crate::Engine::default();
    }
}
