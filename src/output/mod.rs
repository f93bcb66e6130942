//! The output rules.

use crate::Reply;

#[derive(Default)]
pub(crate) struct Api;

impl Api {
    pub(crate) fn call(&mut self, operation: &str, _json: &str, _bytes: &[u8]) -> Result<Reply, String> {
        Err(format!("the core has no operation {operation:?}"))
    }
}
