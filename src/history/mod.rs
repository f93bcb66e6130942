//! The history rules.

use crate::Reply;

#[derive(Default)]
pub(crate) struct Api;

impl Api {
    pub(crate) fn call(&mut self, operation: &str, _json: &str) -> Result<Reply, String> {
        Err(format!("the core has no operation {operation:?}"))
    }
}
