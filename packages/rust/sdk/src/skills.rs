//! Take up the instructions and code that were prepared for a kind of work.

use crate::core::ApiError;
use crate::wire::host::skills as host;
use crate::wire::located;

/// Puts a skill's instructions in your context for good, and loads its code.
///
/// Returns the instructions, which you need not open as a view. If the code does not compile, the errors follow them.
///
/// If the skill has a module, you are shown its functions. For a skill named `csv-tools`, later programs find them in
/// the crate `csv_tools`. If it has an on-use script, that runs after your program, on every read.
///
/// # Arguments
///
/// * `name` - The skill's name, as it was listed to you.
///
/// # Errors
///
/// `NotFound` if there is no such skill. The message lists those that there are.
#[doc(alias = "skills.read_skill")]
#[track_caller]
pub fn read_skill(name: &str) -> Result<String, ApiError> {
    located(host::read_skill(name))
}
