//! Converts arguments for the generated bindings, and their failures for the program.

use std::panic::Location;

use crate::core::{ApiError, Edit};
pub(crate) use crate::guest::bindings::gg::sandbox as host;

/// Gives a failure the place of the program's call, provided that every function on the way tracks its caller.
#[track_caller]
pub(crate) fn located<T>(result: Result<T, host::core::ApiError>) -> Result<T, ApiError> {
    let location = Location::caller();
    result.map_err(|error| ApiError::new(error, location))
}

/// A number too large for the wire becomes its largest, which is past every cap too.
pub(crate) fn number(value: usize) -> u32 {
    value.try_into().unwrap_or(u32::MAX)
}

pub(crate) fn size(value: u32) -> usize {
    value as usize
}

pub(crate) fn texts(values: &[&str]) -> Vec<String> {
    values.iter().map(|&value| value.to_owned()).collect()
}

pub(crate) fn edit(value: Edit) -> host::core::Edit {
    match value {
        Edit::Keep => host::core::Edit::Keep,
        Edit::Clear => host::core::Edit::Clear,
        Edit::Set(text) => host::core::Edit::Set(text.to_owned()),
    }
}
