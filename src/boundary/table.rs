//! How an operation is declared. One list serves to run operations and to write their TypeScript.

use serde::Serialize;
use serde::de::DeserializeOwned;
use ts_rs::TS;

use super::engine::Engine;
use crate::error::Error;

pub trait Table {
    /// An operation that also takes and gives bulk bytes, which JSON would have to escape and copy.
    fn with_bytes<In: DeserializeOwned + TS + 'static, Out: Serialize + TS + 'static>(
        &mut self,
        name: &str,
        run: impl FnOnce(&mut Engine, In, &[u8], &mut Vec<u8>) -> Result<Out, Error>,
    );

    fn add<In: DeserializeOwned + TS + 'static, Out: Serialize + TS + 'static>(
        &mut self,
        name: &str,
        run: impl FnOnce(&mut Engine, In) -> Result<Out, Error>,
    ) {
        self.with_bytes(name, |engine, request, _, _| run(engine, request));
    }

    /// A type that only the endpoints and the client exchange.
    fn declare<T: TS + 'static>(&mut self) {}
}
