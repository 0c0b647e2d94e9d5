//! The errors that calls and programs return, and the types that several modules share.
//!
//! Each is also at the crate's root, as in `gg::Failure`.

use std::error::Error;
use std::fmt;
use std::panic::Location;

use crate::guest::Shown;
use crate::wire::host::core as host;

/// Why a call failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ErrorCode {
    /// An argument was blank, malformed or out of range.
    InvalidArgument,
    /// What the call named does not exist.
    NotFound,
    /// The call clashes with the current state, as a duplicate or an ambiguous match does.
    Conflict,
    /// The call is barred, as one on a path outside the workspace is.
    Refused,
    /// This agent was not granted the operation.
    Unavailable,
    /// A cap or a timeout was reached.
    LimitExceeded,
    /// The operating system or a child process failed.
    IoError,
    /// gg itself failed.
    Other,
}

impl fmt::Display for ErrorCode {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(match self {
            Self::InvalidArgument => "invalid-argument",
            Self::NotFound => "not-found",
            Self::Conflict => "conflict",
            Self::Refused => "refused",
            Self::Unavailable => "unavailable",
            Self::LimitExceeded => "limit-exceeded",
            Self::IoError => "io-error",
            Self::Other => "other",
        })
    }
}

/// The error that every gg function returns when it fails.
///
/// It prints as the operation, the code and the message. Pass it on with `?`, or branch on `code()`, not on the text.
///
/// # Examples
///
/// ```
/// match files::list_dir(Some("docs")) {
///     Ok(entries) => views::open_text("docs", &format!("{} entries", entries.len()))?,
///     Err(error) if error.code() == gg::ErrorCode::NotFound => views::open_text("docs", "none")?,
///     Err(error) => return Err(error.into()),
/// }
/// ```
#[derive(Clone)]
pub struct ApiError {
    error: host::ApiError,
    location: &'static Location<'static>,
}

impl ApiError {
    pub(crate) fn new(error: host::ApiError, location: &'static Location<'static>) -> Self {
        Self { error, location }
    }

    /// Why the call failed.
    pub fn code(&self) -> ErrorCode {
        match self.error.code {
            host::ErrorCode::InvalidArgument => ErrorCode::InvalidArgument,
            host::ErrorCode::NotFound => ErrorCode::NotFound,
            host::ErrorCode::Conflict => ErrorCode::Conflict,
            host::ErrorCode::Refused => ErrorCode::Refused,
            host::ErrorCode::Unavailable => ErrorCode::Unavailable,
            host::ErrorCode::LimitExceeded => ErrorCode::LimitExceeded,
            host::ErrorCode::IoError => ErrorCode::IoError,
            host::ErrorCode::Other => ErrorCode::Other,
        }
    }

    /// The operation that failed, such as `read_file`.
    pub fn operation(&self) -> &str {
        &self.error.operation
    }

    /// What went wrong, without the operation and the code.
    pub fn message(&self) -> &str {
        &self.error.message
    }

    fn shown(&self) -> Shown {
        let text = format!("{} failed with {}: {}", self.operation(), self.code(), self.message());
        Shown { text, code: Some(self.error.code), location: self.location }
    }
}

impl fmt::Display for ApiError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.shown().write(formatter)
    }
}

// `unwrap` and `main` print an error with Debug, so that is a sentence too.
impl fmt::Debug for ApiError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.shown().write(formatter)
    }
}

impl PartialEq for ApiError {
    fn eq(&self, other: &Self) -> bool {
        (self.code(), self.operation(), self.message()) == (other.code(), other.operation(), other.message())
    }
}

impl Eq for ApiError {}

impl Error for ApiError {}

/// Any error, with the line that it came from: the error type for `main` and for your own functions.
///
/// Write `fn main() -> Result<(), gg::Failure>`. `?` and `into()` make one from any `std::error::Error`, a `String` or
/// a `&str`. If `main` returns it, you are told its text and its line.
///
/// # Examples
///
/// ```
/// let output = shell::run("git rev-list --count HEAD", None)?.output;
/// let commits: u32 = output.trim().parse()?;
/// if commits < 2 {
///     return Err(format!("only {commits} commits").into());
/// }
/// ```
pub struct Failure {
    cause: Box<dyn Error>,
    location: &'static Location<'static>,
}

impl Failure {
    /// The error of the call that failed, if that is the cause.
    pub fn api_error(&self) -> Option<&ApiError> {
        self.causes().find_map(|cause| cause.downcast_ref())
    }

    fn causes(&self) -> impl Iterator<Item = &(dyn Error + 'static)> {
        std::iter::successors(Some(&*self.cause), |&cause| cause.source())
    }
}

// This conversion would overlap with `From<T> for T` if Failure were an Error itself.
impl<E: Into<Box<dyn Error>>> From<E> for Failure {
    #[track_caller]
    fn from(cause: E) -> Self {
        Self { cause: cause.into(), location: Location::caller() }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(&self.cause, formatter)
    }
}

impl fmt::Debug for Failure {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let text = self.causes().map(ToString::to_string).collect::<Vec<_>>().join("\nCaused by: ");
        match self.api_error() {
            Some(error) => Shown { text, ..error.shown() },
            None => Shown { text, code: None, location: self.location },
        }
        .write(formatter)
    }
}

/// A change to an optional text field.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Edit<'a> {
    /// Leaves the field as it is. This is the default.
    #[default]
    Keep,
    /// Removes its value.
    Clear,
    /// Gives it this value.
    Set(&'a str),
}
