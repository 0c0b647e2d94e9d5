//! Read, write, list and search the files of the workspace.
//!
//! A relative path starts at the workspace's root. A path that leads outside the workspace, whether by `..`, by being
//! absolute or through a symbolic link, fails with `Refused`, and an empty one with `InvalidArgument`. Results go to
//! the program alone: open a view to see one.

use crate::core::ApiError;
use crate::wire::host::files as host;
use crate::wire::{located, number, size};

/// The lines that were read from a text file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextRead {
    /// The text of those lines, with no line numbers or footer added.
    pub contents: String,
    /// The number of the first line read, counting from 1.
    pub first_line: usize,
    /// The number of the last line read.
    pub last_line: usize,
    /// How many lines the whole file has.
    pub total_lines: usize,
    /// Whether `contents` was cut short at 256 KiB.
    pub byte_truncated: bool,
}

/// A description of a PNG, JPEG, GIF or WebP file, without its pixels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ImageRead {
    /// The format, such as `image/png`.
    pub media_type: String,
    /// The name that the image is shown under.
    pub label: String,
    /// The size of the file.
    pub bytes: u64,
    /// Whether the image was put in front of you, which only opening a view does.
    pub shown: bool,
    /// Why it was not shown.
    pub not_shown_reason: Option<String>,
}

/// What a file held: text or an image.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FileRead {
    /// Lines of text.
    Text(TextRead),
    /// An image.
    Image(ImageRead),
}

impl FileRead {
    /// The text that was read, or `None` for an image.
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(&text.contents),
            Self::Image(_) => None,
        }
    }

    /// The text that was read as an owned string, or `None` for an image.
    pub fn into_text(self) -> Option<String> {
        match self {
            Self::Text(text) => Some(text.contents),
            Self::Image(_) => None,
        }
    }

    pub(crate) fn lift(read: host::FileRead) -> Self {
        match read {
            host::FileRead::Text(text) => Self::Text(TextRead {
                contents: text.contents,
                first_line: size(text.first_line),
                last_line: size(text.last_line),
                total_lines: size(text.total_lines),
                byte_truncated: text.byte_truncated,
            }),
            host::FileRead::Image(host::ImageRead { media_type, label, bytes, shown, not_shown_reason }) => {
                Self::Image(ImageRead { media_type, label, bytes, shown, not_shown_reason })
            }
        }
    }
}

/// What a directory entry is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum EntryKind {
    /// A regular file.
    File,
    /// A directory.
    Directory,
    /// Anything else.
    Other,
}

/// One entry of a directory.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DirEntry {
    /// Its name, without the directory's path.
    pub name: String,
    /// What it is.
    pub kind: EntryKind,
}

impl DirEntry {
    fn lift(entry: host::DirEntry) -> Self {
        let kind = match entry.kind {
            host::EntryKind::File => EntryKind::File,
            host::EntryKind::Directory => EntryKind::Directory,
            host::EntryKind::Other => EntryKind::Other,
        };
        Self { name: entry.name, kind }
    }
}

/// One line that matched a search.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SearchMatch {
    /// The file's path in the workspace.
    pub path: String,
    /// The line's number, counting from 1.
    pub line: usize,
    /// The line. Past 200 characters it is cut, with a note of how many are missing.
    pub text: String,
}

/// Which lines of a file to read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ReadOptions {
    /// The first line to read, counting from 1. The default is 1.
    pub offset: Option<usize>,
    /// The most lines to read. The default is the rest of the file, or this agent's line cap if it has one.
    pub limit: Option<usize>,
}

/// Where a tree starts and how deep it goes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TreeOptions<'a> {
    /// The directory to draw. The default is the workspace's root.
    pub path: Option<&'a str>,
    /// How many levels to draw. The default is 2, and more than 10 counts as 10.
    pub depth: Option<usize>,
}

/// Where to search and how many matches to return.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SearchOptions<'a> {
    /// The directory or file to search. The default is the whole workspace.
    pub path: Option<&'a str>,
    /// The most matches to return. The default is 50, and more than 200 counts as 200.
    pub limit: Option<usize>,
}

/// Reads a file into the program, without showing it to you.
///
/// Returns the text, or a description if the file is an image. One call returns at most 256 KiB. When `last_line` is
/// less than `total_lines`, read on from a later offset.
///
/// # Arguments
///
/// * `path` - The file to read.
/// * `options` - The lines to read. `Default::default()` reads from the start.
///
/// # Errors
///
/// `NotFound` if there is no such file, and `InvalidArgument` if the offset is past its end.
///
/// # Examples
///
/// ```
/// let manifest = files::read_file("Cargo.toml", Default::default())?.into_text().ok_or("not text")?;
/// let part = files::read_file("src/main.rs", files::ReadOptions { offset: Some(40), limit: Some(20) })?;
/// ```
#[doc(alias = "files.read_file")]
#[track_caller]
pub fn read_file(path: &str, options: ReadOptions) -> Result<FileRead, ApiError> {
    located(host::read_file(path, options.offset.map(number), options.limit.map(number))).map(FileRead::lift)
}

/// Creates a text file, or replaces all that it holds.
///
/// Returns the number of bytes written. Missing parent directories are made. The write is atomic, and an existing file
/// keeps its permissions.
///
/// # Arguments
///
/// * `path` - The file to write.
/// * `contents` - Its whole text.
///
/// # Errors
///
/// `IoError` if it cannot be written.
#[doc(alias = "files.write_file")]
#[track_caller]
pub fn write_file(path: &str, contents: &str) -> Result<u64, ApiError> {
    located(host::write_file(path, contents))
}

/// Replaces the one occurrence of a string in a file.
///
/// Every other byte stays as it was. Text written with plain newlines also matches a file with CRLF line ends, which
/// the file keeps.
///
/// # Arguments
///
/// * `path` - The file to change.
/// * `old_string` - The exact text to replace, not a pattern. Include enough of its surroundings to make it unique.
/// * `new_string` - The text to put in its place.
///
/// # Errors
///
/// `NotFound` if the file or the text is missing, and `Conflict`, with the count, if the text occurs more than once.
///
/// # Examples
///
/// ```
/// files::edit_file("config.ini", "retries = 3", "retries = 5")?;
/// ```
#[doc(alias = "files.edit_file")]
#[track_caller]
pub fn edit_file(path: &str, old_string: &str, new_string: &str) -> Result<(), ApiError> {
    located(host::edit_file(path, old_string, new_string))
}

/// Lists the entries of one directory, sorted by name.
///
/// # Arguments
///
/// * `path` - The directory to list, or `None` for the workspace's root.
///
/// # Errors
///
/// `NotFound` if there is no such directory.
#[doc(alias = "files.list_dir")]
#[track_caller]
pub fn list_dir(path: Option<&str>) -> Result<Vec<DirEntry>, ApiError> {
    Ok(located(host::list_dir(path))?.into_iter().map(DirEntry::lift).collect())
}

/// Draws the files under a directory as indented text.
///
/// Each level is indented by two spaces, and a directory's name ends with `/`. A directory at the last level says how
/// many entries it hides. `.git` is left out, as is whatever `.gitignore`, `.ignore` or `.git/info/exclude` excludes.
/// The text stops at 1,000 lines or 16 KiB, and says so when it does.
///
/// # Arguments
///
/// * `options` - The directory and the depth.
///
/// # Errors
///
/// `NotFound` if the path does not exist, and `InvalidArgument` if it is not a directory or the depth is 0.
///
/// # Examples
///
/// ```
/// let layout = files::tree(files::TreeOptions { path: Some("src"), depth: Some(3) })?;
/// views::open_text("layout", &layout)?;
/// ```
#[doc(alias = "files.tree")]
#[track_caller]
pub fn tree(options: TreeOptions) -> Result<String, ApiError> {
    located(host::tree(options.path, options.depth.map(number)))
}

/// Finds the lines that match a regular expression.
///
/// The matches are ordered by path and then by line. There is no paging: a result as long as the limit may be
/// incomplete, so narrow the path or the pattern. Binary files and `.git` are skipped, as is whatever `.gitignore`,
/// `.ignore` or `.git/info/exclude` excludes.
///
/// # Arguments
///
/// * `query` - The regular expression, which is tried on each line by itself.
/// * `options` - Where to search, and the most matches to return.
///
/// # Errors
///
/// `InvalidArgument` if the pattern is blank or malformed, and `NotFound` if the path does not exist.
///
/// # Examples
///
/// ```
/// let matches = files::search("TODO|FIXME", files::SearchOptions { path: Some("src"), ..Default::default() })?;
/// ```
#[doc(alias = "files.search")]
#[track_caller]
pub fn search(query: &str, options: SearchOptions) -> Result<Vec<SearchMatch>, ApiError> {
    let matches = located(host::search(query, options.path, options.limit.map(number)))?;
    Ok(matches.into_iter().map(|m| SearchMatch { path: m.path, line: size(m.line), text: m.text }).collect())
}
