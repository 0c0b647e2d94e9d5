//! What the guest's shell and the modules of outside tools need of the SDK. None of it is for programs.

use std::panic::Location;
use std::sync::{Mutex, PoisonError};

use crate::ApiError;
use crate::wire::{ended, host, located};

pub mod runtime;

/// wit-bindgen's output for the world `guest`.
#[allow(missing_docs, clippy::all)]
pub mod bindings {
    include!(env!("GG_BINDINGS"));
}

/// Calls an outside tool. The arguments and the reply are JSON.
#[track_caller]
pub fn call_tool(server: &str, tool: &str, arguments: &str) -> Result<String, ApiError> {
    located(host::tools::call(server, tool, arguments))
}

/// Begins such a call, and returns its id.
#[track_caller]
pub fn begin_tool(server: &str, tool: &str, arguments: String) -> Result<u32, ApiError> {
    let call = host::overlap::ToolCall { server: server.into(), tool: tool.into(), arguments };
    located(host::overlap::begin(Some(&call), None))
}

/// Waits for its reply.
#[track_caller]
pub fn end_tool(id: u32) -> Result<String, ApiError> {
    Ok(ended(id)?.reply.unwrap_or_default())
}

/// Makes the error of a tool's call whose arguments or result could not be converted.
#[track_caller]
pub fn tool_error(code: host::core::ErrorCode, message: String) -> ApiError {
    ApiError::new(host::core::ApiError { code, operation: "call".into(), message }, Location::caller())
}

/// An `ApiError` or a `Failure` that has been formatted.
///
/// Only text is left of an error that `main` returns or `unwrap` meets. If that holds `text`, this is the error.
pub struct Shown {
    /// What the error wrote.
    pub text: String,
    /// The code, if a call of the SDK failed.
    pub code: Option<bindings::gg::sandbox::core::ErrorCode>,
    /// The call that failed, or else where the error became a `Failure`.
    pub location: &'static Location<'static>,
}

static LAST_SHOWN: Mutex<Option<Shown>> = Mutex::new(None);

/// Takes the error that was formatted last.
pub fn last_shown() -> Option<Shown> {
    LAST_SHOWN.lock().unwrap_or_else(PoisonError::into_inner).take()
}

impl Shown {
    /// Writes the text, and keeps the error for `last_shown`.
    pub(crate) fn write(self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let written = formatter.write_str(&self.text);
        *LAST_SHOWN.lock().unwrap_or_else(PoisonError::into_inner) = Some(self);
        written
    }
}
