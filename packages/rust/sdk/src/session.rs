//! End your work and say how it came out.
//!
//! These calls return like any other. The session ends after the program does.

use crate::core::ApiError;
use crate::wire::host::session as host;
use crate::wire::{located, texts};

/// Declares the task done.
///
/// The rest of the program still runs, and then the session ends.
///
/// # Arguments
///
/// * `summary` - What you did, for whoever set the task.
///
/// # Errors
///
/// `InvalidArgument` if the summary is empty.
#[doc(alias = "session.finish")]
#[track_caller]
pub fn finish(summary: &str) -> Result<(), ApiError> {
    located(host::finish(summary))
}

/// Declares that you cannot do the task.
///
/// The rest of the program still runs, and then the session ends. What you changed stays.
///
/// # Arguments
///
/// * `reason` - What stopped you, and what you did get done.
///
/// # Errors
///
/// `InvalidArgument` if the reason is empty.
#[doc(alias = "session.give_up")]
#[track_caller]
pub fn give_up(reason: &str) -> Result<(), ApiError> {
    located(host::give_up(reason))
}

/// Ends a review by accepting the work.
///
/// # Errors
///
/// `Unavailable` if you are not a reviewer.
#[doc(alias = "session.approve")]
#[track_caller]
pub fn approve() -> Result<(), ApiError> {
    located(host::approve())
}

/// Ends a review by sending the work back with a list of changes.
///
/// # Arguments
///
/// * `items` - The changes that you want, one to a string. Blank ones are dropped.
///
/// # Errors
///
/// `InvalidArgument` if no item is left, and `Unavailable` if you are not a reviewer.
///
/// # Examples
///
/// ```
/// session::request_changes(&["Handle an empty input.", "Add a test for it."])?;
/// ```
#[doc(alias = "session.request_changes")]
#[track_caller]
pub fn request_changes(items: &[&str]) -> Result<(), ApiError> {
    located(host::request_changes(&texts(items)))
}
