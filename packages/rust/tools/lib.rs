//! What the modules that gg prints for outside tools are built on. None of it is for programs.

#![deny(missing_docs)]

mod decode;
mod encode;
mod macros;

use std::fmt;

use gg::ApiError;
use gg::guest::bindings::gg::sandbox::core::ErrorCode;
use gg::guest::{call_tool, tool_error};
pub use serde_json::Value;

pub use crate::decode::{Decode, besides, member, one_of, optional, required, within};
pub use crate::encode::{Encode, Extended, Fields, given, object};

/// Where a value differs from its type, and how.
pub struct Mismatch {
    path: String,
    problem: String,
}

impl Mismatch {
    fn new(problem: String) -> Self {
        Self { path: String::new(), problem }
    }

    /// Puts a key or an index before the path.
    fn under(mut self, step: impl fmt::Display) -> Self {
        self.path = format!("/{step}{}", self.path);
        self
    }

    fn describe(&self, whole: &str) -> String {
        match self.path.strip_prefix('/') {
            Some(path) => format!("`{path}` in {whole} {}", self.problem),
            None => format!("{whole} {}", self.problem),
        }
    }
}

/// What a tool answered.
pub struct Reply {
    tool: String,
    value: Value,
}

#[track_caller]
fn failure(code: ErrorCode, tool: &str, problem: &str) -> ApiError {
    tool_error(code, format!("{tool}: {problem}"))
}

/// Calls a tool.
#[track_caller]
pub fn call(server: &str, tool: &str, arguments: &dyn Encode) -> Result<Reply, ApiError> {
    let name = format!("{server}/{tool}");
    let arguments = match arguments.encode() {
        Ok(arguments) => arguments.to_string(),
        Err(mismatch) => return Err(failure(ErrorCode::InvalidArgument, &name, &mismatch.describe("the arguments"))),
    };
    match serde_json::from_str(&call_tool(server, tool, &arguments)?) {
        Ok(value) => Ok(Reply { tool: name, value }),
        Err(error) => Err(failure(ErrorCode::Other, &name, &format!("the result cannot be read: {error}"))),
    }
}

impl Reply {
    /// The text, the content blocks and any structured value.
    #[track_caller]
    pub fn whole<T: Decode>(self) -> Result<T, ApiError> {
        self.read(T::decode(&self.value))
    }

    /// The structured value.
    #[track_caller]
    pub fn structured<T: Decode>(self) -> Result<T, ApiError> {
        self.read(match self.value.get("structured") {
            Some(value) => T::decode(value),
            None => Err(Mismatch::new("has no structured value, though the tool declares one".into())),
        })
    }

    #[track_caller]
    fn read<T>(&self, decoded: Result<T, Mismatch>) -> Result<T, ApiError> {
        match decoded {
            Ok(value) => Ok(value),
            Err(mismatch) => Err(failure(ErrorCode::Other, &self.tool, &mismatch.describe("the result"))),
        }
    }
}
