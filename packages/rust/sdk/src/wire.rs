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

/// Waits for a call that overlaps.
#[track_caller]
pub(crate) fn ended(id: u32) -> Result<host::overlap::Ended, ApiError> {
    let mut ended = located(host::overlap::wait(Some(id), None))?.expect("a wait with no limit ends with its call");
    located(ended.failure.take().map_or(Ok(ended), Err))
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

const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// Bytes cross as Base64. The crate of that name is linked only with a program that names it.
pub(crate) fn to_base64(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len().div_ceil(3) * 4);
    for chunk in bytes.chunks(3) {
        let bits = chunk.iter().zip([16, 8, 0]).fold(0, |bits, (&byte, shift)| bits | usize::from(byte) << shift);
        for place in 0..4 {
            text.push(if place <= chunk.len() { DIGITS[bits >> (18 - 6 * place) & 63].into() } else { '=' });
        }
    }
    text
}

/// Decodes the host's text, which is well formed, in place.
pub(crate) fn from_base64(text: String) -> Vec<u8> {
    let mut values = [0; 256];
    for (value, &digit) in (0..).zip(DIGITS) {
        values[usize::from(digit)] = value;
    }
    let digits = text.trim_end_matches('=').len();
    let mut bytes = text.into_bytes();
    let (mut bits, mut held, mut length) = (0u32, 0, 0);
    for at in 0..digits {
        bits = bits << 6 | values[usize::from(bytes[at])];
        held += 6;
        if held >= 8 {
            held -= 8;
            bytes[length] = (bits >> held) as u8;
            length += 1;
        }
    }
    bytes.truncate(length);
    bytes
}
