//! How an operation is declared. One list serves to run operations and to write their TypeScript.

use serde::Serialize;
use serde::de::DeserializeOwned;
use ts_rs::TS;

use crate::engine::Engine;

/// An error is a sentence that can be shown to the user.
pub type Answer<T> = Result<T, String>;

pub trait Table {
    /// An operation that also takes and gives bulk bytes, which JSON would have to escape and copy.
    fn with_bytes<In: DeserializeOwned + TS + 'static, Out: Serialize + TS + 'static>(
        &mut self,
        name: &str,
        run: impl FnOnce(&mut Engine, In, &[u8], &mut Vec<u8>) -> Answer<Out>,
    );

    fn add<In: DeserializeOwned + TS + 'static, Out: Serialize + TS + 'static>(
        &mut self,
        name: &str,
        run: impl FnOnce(&mut Engine, In) -> Answer<Out>,
    ) {
        self.with_bytes(name, |engine, request, _, _| run(engine, request));
    }

    /// A type that only the routes and the client exchange.
    fn declare<T: TS + 'static>(&mut self) {}
}
