//! Writes the TypeScript of every operation, and of every type that one mentions.

use std::any::TypeId;
use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};

use super::engine::Engine;
use super::table::Table;
use crate::error::Error;

const HEADER: &str = "// Generated from src/boundary/ by `npm run types`. Do not edit.\n\n";

#[derive(Default)]
pub struct Declarations {
    operations: String,
    types: BTreeMap<String, (TypeId, String)>,
}

/// JSON has no `bigint`, and none of our numbers needs one.
fn config() -> Config {
    Config::new().with_large_int("number")
}

impl Declarations {
    pub fn into_text(self) -> String {
        let types: String = self.types.into_values().map(|(_, text)| text).collect();
        format!("{HEADER}export interface Operations {{\n{}}}\n{types}", self.operations)
    }
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_some() {
            let name = T::ident(&config());
            if let Some((known, _)) = self.types.get(&name) {
                return assert!(*known == TypeId::of::<T>(), "two types are called {name}");
            }
            let text = format!("\n{}export {}\n", T::docs().unwrap_or_default(), T::decl(&config()));
            self.types
                .insert(name, (TypeId::of::<T>(), text.lines().flat_map(|line| [line.trim_end(), "\n"]).collect()));
        }
        T::visit_dependencies(self);
        T::visit_generics(self);
    }
}

impl Table for Declarations {
    fn with_bytes<In: TS + 'static, Out: TS + 'static>(
        &mut self,
        name: &str,
        _: impl FnOnce(&mut Engine, In, &[u8], &mut Vec<u8>) -> Result<Out, Error>,
    ) {
        self.operations +=
            &format!("  {name}: {{ request: {}; answer: {} }}\n", In::name(&config()), Out::name(&config()));
        self.visit::<In>();
        self.visit::<Out>();
    }

    fn declare<T: TS + 'static>(&mut self) {
        self.visit::<T>();
    }
}
