//! Tells the host of the failure that ends a program.

use std::io::Write;
use std::panic::Location;

use gg::guest::bindings::gg::sandbox::core::ErrorCode;
use gg::guest::bindings::gg::sandbox::feedback::{self, ErrorKind, ProgramError};

/// Reports a failure of the program's own, or that of the call whose error the message shows.
pub fn fail(message: String, location: Option<&Location>) -> ! {
    // A last line without its end is still in the buffer.
    let _ = std::io::stdout().flush();
    match gg::guest::last_shown().filter(|shown| message.contains(&shown.text)) {
        Some(shown) if shown.code.is_some() => stop(ErrorKind::ApiFailure, shown.code, message, Some(shown.location)),
        Some(shown) => stop(ErrorKind::Other, None, message, location.or(Some(shown.location))),
        None => stop(ErrorKind::Other, None, message, location),
    }
}

/// Reports and traps. The trap gives the host the call stack, for a location that is missing or lies in a library.
pub fn stop(kind: ErrorKind, code: Option<ErrorCode>, message: String, location: Option<&Location>) -> ! {
    let location =
        location.map(|at| feedback::Location { file: at.file().into(), line: at.line(), column: at.column() });
    feedback::report_error(&ProgramError { kind, code, message, location, thrown: None });
    std::arch::wasm32::unreachable()
}
