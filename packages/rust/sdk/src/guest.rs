//! What the guest's shell and the modules of outside tools need of the SDK. None of it is for programs.

use std::panic::Location;
use std::sync::{Mutex, PoisonError};

use crate::ApiError;
use crate::wire::{host, located};

pub mod runtime;

/// wit-bindgen's output for the world `guest`.
#[allow(missing_docs, clippy::all)]
pub mod bindings {
    include!(env!("GG_BINDINGS"));
}

/// The ids of the operations that the SDK binds.
#[rustfmt::skip]
pub const OPERATIONS: &[&str] = &[
    "files.read_file", "files.write_file", "files.edit_file", "files.list_dir", "files.tree", "files.search",
    "files.read_bytes", "files.write_bytes", "files.glob", "files.stat", "files.copy", "files.move", "files.remove",
    "files.make_dir", "files.set_mode",
    "shell.shell",
    "board.create_epic", "board.create_issue", "board.update_issue", "board.set_issue_blocked_by", "board.remove_epic",
    "board.remove_issue", "board.wait_for_issue",
    "tasks.add_task", "tasks.update_task", "tasks.set_blocked_by", "tasks.complete_task", "tasks.remove_task",
    "memories.write_memory", "memories.update_memory", "memories.create_memory", "memories.read_memory",
    "memories.edit_memory", "memories.search_memories", "memories.delete_memory",
    "docs.search", "docs.close", "docs.close_all",
    "views.open_file", "views.open_text", "views.open_docs_view", "views.close",
    "context.evict_file_view", "context.archive_thread", "context.search_archive", "context.compact",
    "delegation.spawn_subagent", "delegation.wait_for_subagents", "delegation.send_message",
    "delegation.transition_state", "delegation.exec", "delegation.fork",
    "skills.read_skill",
    "programs.history", "programs.get", "programs.rerun",
    "session.finish", "session.approve", "session.request_changes",
];

/// Calls an outside tool. The arguments and the reply are JSON.
#[track_caller]
pub fn call_tool(server: &str, tool: &str, arguments: &str) -> Result<String, ApiError> {
    located(host::tools::call(server, tool, arguments))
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
