//! Show yourself files and computed text.
//!
//! A view has a label, holds more than printed output can, and is shown even if its program then fails.

use crate::core::ApiError;
use crate::files::FileRead;
use crate::wire::host::views as host;
use crate::wire::{located, number, size};

/// Which part of a file to show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FileOptions {
    /// The first line to show, counting from 1. The default is 1.
    pub offset: Option<usize>,
    /// The most lines to show. The default is the rest of the file, or this agent's line cap if it has one.
    pub limit: Option<usize>,
    /// Shows only this many characters of each line, from 1 to 65,536, and marks each cut. The returned text is not
    /// cut.
    pub max_line_chars: Option<usize>,
}

/// Shows you a text file or an image, and returns what was read.
///
/// Of more than 65,536 bytes you see the start and the end, so open a large file a part at a time. An image is not
/// shown if it is over 8 MiB or you cannot see images; the call still succeeds, with `shown` false.
///
/// # Arguments
///
/// * `path` - The file to show, relative to the workspace's root.
/// * `options` - The part to show. `Default::default()` shows it from the start.
///
/// # Errors
///
/// `NotFound` if there is no such file; `LimitExceeded` past 64 MiB; and `InvalidArgument` if the offset is past the
/// end or a number is out of range.
///
/// # Examples
///
/// ```
/// views::open_file("Cargo.toml", Default::default())?;
/// views::open_file("src/main.rs", views::FileOptions { offset: Some(100), limit: Some(60), ..Default::default() })?;
/// ```
#[doc(alias = "views.open_file")]
#[track_caller]
pub fn open_file(path: &str, options: FileOptions) -> Result<FileRead, ApiError> {
    let FileOptions { offset, limit, max_line_chars } = options;
    let read = host::open_file(path, offset.map(number), limit.map(number), max_line_chars.map(number));
    located(read).map(FileRead::lift)
}

/// Shows you some text under a label.
///
/// # Arguments
///
/// * `label` - The view's name, of 1 to 200 bytes.
/// * `body` - The text, which may be empty. Of more than 65,536 bytes you see the start and the end.
///
/// # Errors
///
/// `InvalidArgument` if the label is empty, and `LimitExceeded` if the label is too long or this turn's bodies pass 8
/// MiB in all.
///
/// # Examples
///
/// ```
/// views::open_text("entries", &format!("{:#?}", files::list_dir(None)?))?;
/// ```
#[doc(alias = "views.open_text")]
#[track_caller]
pub fn open_text(label: &str, body: &str) -> Result<(), ApiError> {
    located(host::open_text(label, body))
}

/// Shows you the documentation of a function, a type or a module.
///
/// It stays in your context, so opening it again adds nothing. A name that several entries share opens each of them.
///
/// # Arguments
///
/// * `name` - The key that a search gave, or the end of one, such as `edit_file`.
///
/// # Errors
///
/// `NotFound`, with the nearest names, if nothing that you can use has this name.
///
/// # Examples
///
/// ```
/// views::open_docs_view("gg::files::edit_file")?;
/// ```
#[doc(alias = "views.open_docs_view")]
#[track_caller]
pub fn open_docs_view(name: &str) -> Result<(), ApiError> {
    located(host::open_docs_view(name))
}

/// Closes a view that you no longer need, to free room in your context.
///
/// Returns how many views were closed, which is 0 if none matched.
///
/// # Arguments
///
/// * `selector` - A file's path, which closes every open part of it, or the label of a text or search view.
///
/// # Errors
///
/// `InvalidArgument` if the selector is empty.
#[doc(alias = "views.close")]
#[track_caller]
pub fn close(selector: &str) -> Result<usize, ApiError> {
    located(host::close(selector)).map(size)
}
