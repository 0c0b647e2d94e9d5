//! Fetch a program that you wrote earlier, and run it again with changes.
//!
//! To mend a long program, patch its source as a string instead of writing it all out again.

use crate::core::ApiError;
use crate::wire::host::programs as host;
use crate::wire::{located, size};

/// One program that the library holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HistoryEntry {
    /// The id that it was given when you submitted it.
    pub id: String,
    /// The turn in which it ran.
    pub turn: usize,
    /// How many lines its source has.
    pub lines: usize,
    /// How many characters its source has.
    pub chars: usize,
    /// Whether it succeeded.
    pub ok: bool,
    /// Why it failed, if it did.
    pub error: Option<String>,
}

impl HistoryEntry {
    /// Returns this program's source.
    ///
    /// # Errors
    ///
    /// `NotFound` if the library no longer holds it.
    #[doc(alias = "programs.get")]
    #[track_caller]
    pub fn source(&self) -> Result<String, ApiError> {
        get(&self.id)
    }

    fn lift(host::HistoryEntry { id, turn, lines, chars, ok, error }: host::HistoryEntry) -> Self {
        Self { id, turn: size(turn), lines: size(lines), chars: size(chars), ok, error }
    }
}

/// Lists your earlier programs that the library still holds, oldest first.
///
/// Those that failed are listed too. The one that is running is not.
#[doc(alias = "programs.history")]
#[track_caller]
pub fn history() -> Result<Vec<HistoryEntry>, ApiError> {
    Ok(located(host::history())?.into_iter().map(HistoryEntry::lift).collect())
}

/// Returns the source of an earlier program.
///
/// If that program asked for a rerun, this is the source that ran in its place.
///
/// # Arguments
///
/// * `id` - The id that the program was given when you submitted it.
///
/// # Errors
///
/// `NotFound` if the library does not hold it. The message lists the ids that it holds.
#[doc(alias = "programs.get")]
#[track_caller]
pub fn get(id: &str) -> Result<String, ApiError> {
    located(host::get(id))
}

/// Has another program run when this one ends, in the same turn.
///
/// The new source takes this program's id in the library. It is skipped if this program fails, ends the session, or is
/// itself the third rerun in a row.
///
/// # Arguments
///
/// * `source` - A whole program.
///
/// # Errors
///
/// `InvalidArgument` if the source is blank, and `Refused` if this program has asked already.
///
/// # Examples
///
/// ```
/// programs::rerun(&programs::get("k3x9")?.replace("reprot", "report"))?;
/// ```
#[doc(alias = "programs.rerun")]
#[track_caller]
pub fn rerun(source: &str) -> Result<(), ApiError> {
    located(host::rerun(source))
}
