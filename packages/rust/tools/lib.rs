//! What the modules that gg prints for outside tools are built on. None of it is for programs.

#![deny(missing_docs)]

mod decode;
mod encode;
mod macros;

use std::fmt;
use std::marker::PhantomData;

use gg::ApiError;
use gg::guest::bindings::gg::sandbox::core::ErrorCode;
use gg::guest::{begin_tool, call_tool, end_tool, tool_error};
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

#[track_caller]
fn encode(name: &str, arguments: &dyn Encode) -> Result<String, ApiError> {
    match arguments.encode() {
        Ok(arguments) => Ok(arguments.to_string()),
        Err(mismatch) => Err(failure(ErrorCode::InvalidArgument, name, &mismatch.describe("the arguments"))),
    }
}

#[track_caller]
fn parse(tool: String, reply: &str) -> Result<Reply, ApiError> {
    match serde_json::from_str(reply) {
        Ok(value) => Ok(Reply { tool, value }),
        Err(error) => Err(failure(ErrorCode::Other, &tool, &format!("the result cannot be read: {error}"))),
    }
}

/// Calls a tool.
#[track_caller]
pub fn call(server: &str, tool: &str, arguments: &dyn Encode) -> Result<Reply, ApiError> {
    let name = format!("{server}/{tool}");
    let reply = call_tool(server, tool, &encode(&name, arguments)?)?;
    parse(name, &reply)
}

/// A call of a tool that has begun. It is cancelled if the program ends first.
#[must_use]
pub struct Pending<T> {
    id: u32,
    tool: String,
    structured: bool,
    result: PhantomData<T>,
}

/// Begins a call of a tool, whose result is its structured value or else its whole reply.
#[track_caller]
pub fn begin<T>(server: &str, tool: &str, arguments: &dyn Encode, structured: bool) -> Result<Pending<T>, ApiError> {
    let name = format!("{server}/{tool}");
    let id = begin_tool(server, tool, encode(&name, arguments)?)?;
    Ok(Pending { id, tool: name, structured, result: PhantomData })
}

impl<T: Decode> Pending<T> {
    /// Waits for the tool's result.
    #[track_caller]
    pub fn wait(self) -> Result<T, ApiError> {
        let reply = parse(self.tool, &end_tool(self.id)?)?;
        if self.structured { reply.structured() } else { reply.whole() }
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
