//! Read, write, list and search the files of the workspace.
//!
//! A relative path starts at the workspace's root. A path that leads outside the workspace, whether by `..`, by being
//! absolute or through a symbolic link, fails with `Refused`, and an empty one with `InvalidArgument`. Results go to
//! the program alone: open a view to see one.

use crate::core::ApiError;
use crate::wire::host::files as host;
use crate::wire::{from_base64, located, number, size, to_base64};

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
    /// Whether a view of these lines left out their middle. The text here is always whole.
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

impl EntryKind {
    fn lift(kind: host::EntryKind) -> Self {
        match kind {
            host::EntryKind::File => Self::File,
            host::EntryKind::Directory => Self::Directory,
            host::EntryKind::Other => Self::Other,
        }
    }
}

/// One entry of a directory.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DirEntry {
    /// Its name, without the directory's path.
    pub name: String,
    /// What it is.
    pub kind: EntryKind,
}

/// One line that matched a search.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SearchMatch {
    /// The file's path in the workspace.
    pub path: String,
    /// The line's number, counting from 1.
    pub line: usize,
    /// The whole line, without its line end.
    pub text: String,
}

/// What is known of a file or a directory.
#[derive(Clone, Debug, PartialEq)]
pub struct FileStat {
    /// What it is.
    pub kind: EntryKind,
    /// Its size in bytes.
    pub size: u64,
    /// Its permission bits, such as `0o644`.
    pub mode: u32,
    /// When it was last changed, in seconds since 1970.
    pub modified: f64,
    /// Where it points, if the path is a symbolic link.
    pub link_target: Option<String>,
}

/// Which lines of a file to read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ReadOptions {
    /// The first line to read, counting from 1. The default is 1.
    pub offset: Option<usize>,
    /// The most lines to read. The default is the rest of the file.
    pub limit: Option<usize>,
}

/// How much to replace, and how to read the file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct EditOptions<'a> {
    /// Replaces every occurrence, of which there must be at least one.
    pub replace_all: bool,
    /// The encoding, such as `latin1` or `utf-16`. The default is what a byte order mark declares, or else UTF-8.
    pub encoding: Option<&'a str>,
}

/// Which bytes of a file to read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BytesOptions {
    /// How many bytes to skip. The default is 0.
    pub offset: Option<u64>,
    /// The most bytes to read. The default is the rest of the file.
    pub limit: Option<usize>,
}

/// Where a pattern starts, and what it leaves out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GlobOptions<'a> {
    /// The directory where the pattern starts. The default is the workspace's root.
    pub path: Option<&'a str>,
    /// Leaves out whatever `.gitignore`, `.ignore` or `.git/info/exclude` excludes.
    pub skip_ignored: bool,
}

/// Where a tree starts and how deep it goes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TreeOptions<'a> {
    /// The directory to draw. The default is the workspace's root.
    pub path: Option<&'a str>,
    /// How many levels to draw. The default is 2.
    pub depth: Option<usize>,
}

/// Where to search and how many matches to return.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SearchOptions<'a> {
    /// The directory or file to search. The default is the whole workspace.
    pub path: Option<&'a str>,
    /// The most matches to return. The default is all of them.
    pub limit: Option<usize>,
}

/// Reads a text file into the program, without showing it to you.
///
/// Returns the text, or a description if the file is an image. It returns all that was asked for, up to 64 MiB, or
/// fails. A byte order mark is left out of the text. The file is UTF-8, or what that mark declares; `read_file_as`
/// takes any other encoding.
///
/// # Arguments
///
/// * `path` - The file to read.
/// * `options` - The lines to read. `Default::default()` reads all of them.
///
/// # Errors
///
/// `NotFound` if there is no such file; `InvalidArgument` if its bytes do not decode or the offset is past its end; and
/// `LimitExceeded` past 64 MiB.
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
    located(host::read_file(path, options.offset.map(number), options.limit.map(number), None)).map(FileRead::lift)
}

/// Reads a text file that is stored in a given encoding.
///
/// In all else it is like `read_file`.
///
/// # Arguments
///
/// * `path` - The file to read.
/// * `encoding` - The encoding, such as `latin1` or `utf-16`.
/// * `options` - The lines to read. `Default::default()` reads all of them.
///
/// # Errors
///
/// `NotFound` if there is no such file; `InvalidArgument` if its bytes do not decode or the offset is past its end; and
/// `LimitExceeded` past 64 MiB.
#[doc(alias = "files.read_file")]
#[track_caller]
pub fn read_file_as(path: &str, encoding: &str, options: ReadOptions) -> Result<FileRead, ApiError> {
    let read = host::read_file(path, options.offset.map(number), options.limit.map(number), Some(encoding));
    located(read).map(FileRead::lift)
}

/// Creates a text file, or replaces all that it holds.
///
/// Returns the number of bytes written. Missing parent directories are made. An existing file keeps its byte order mark
/// and the encoding that it declares, and its permissions, owner and links. `write_file_as` takes another encoding.
///
/// # Arguments
///
/// * `path` - The file to write.
/// * `contents` - Its whole text.
///
/// # Errors
///
/// `Refused` if the file is read-only; `Conflict` if another agent has changed it since you read it; and
/// `InvalidArgument` if the encoding cannot hold the text.
#[doc(alias = "files.write_file")]
#[track_caller]
pub fn write_file(path: &str, contents: &str) -> Result<u64, ApiError> {
    located(host::write_file(path, contents, None))
}

/// Writes a text file in a given encoding.
///
/// In all else it is like `write_file`.
///
/// # Arguments
///
/// * `path` - The file to write.
/// * `contents` - Its whole text.
/// * `encoding` - The encoding, such as `latin1` or `utf-16`.
///
/// # Errors
///
/// `Refused` if the file is read-only; `Conflict` if another agent has changed it since you read it; and
/// `InvalidArgument` if the encoding cannot hold the text.
#[doc(alias = "files.write_file")]
#[track_caller]
pub fn write_file_as(path: &str, contents: &str, encoding: &str) -> Result<u64, ApiError> {
    located(host::write_file(path, contents, Some(encoding)))
}

/// Replaces the one occurrence of a string in a file, or all of them.
///
/// Every other byte stays as it was. Text written with plain newlines also matches a file with CRLF line ends, which
/// the file keeps. `edit_file_with` can replace every occurrence.
///
/// # Arguments
///
/// * `path` - The file to change.
/// * `old_string` - The exact text to replace, not a pattern. Include enough of its surroundings to make it unique.
/// * `new_string` - The text to put in its place.
///
/// # Errors
///
/// `NotFound` if the file or the text is missing; `Conflict`, with the count, if the text occurs more than once and not
/// all are to be replaced; and `Refused` if the file is read-only.
///
/// # Examples
///
/// ```
/// files::edit_file("config.ini", "retries = 3", "retries = 5")?;
/// ```
#[doc(alias = "files.edit_file")]
#[track_caller]
pub fn edit_file(path: &str, old_string: &str, new_string: &str) -> Result<(), ApiError> {
    edit_file_with(path, old_string, new_string, EditOptions::default())
}

/// Replaces every occurrence of a string in a file, or edits one in a given encoding.
///
/// In all else it is like `edit_file`.
///
/// # Arguments
///
/// * `path` - The file to change.
/// * `old_string` - The exact text to replace, not a pattern. Include enough of its surroundings to make it unique.
/// * `new_string` - The text to put in its place.
/// * `options` - Whether to replace all, and the encoding.
///
/// # Errors
///
/// `NotFound` if the file or the text is missing; `Conflict`, with the count, if the text occurs more than once and not
/// all are to be replaced; and `Refused` if the file is read-only.
///
/// # Examples
///
/// ```
/// files::edit_file_with("a.rs", "old", "new", files::EditOptions { replace_all: true, ..Default::default() })?;
/// ```
#[doc(alias = "files.edit_file")]
#[track_caller]
pub fn edit_file_with(path: &str, old_string: &str, new_string: &str, options: EditOptions) -> Result<(), ApiError> {
    located(host::edit_file(path, old_string, new_string, options.replace_all, options.encoding))
}

/// Reads the bytes of any file, exactly as they are stored.
///
/// It returns fewer than the limit only where the file ends.
///
/// # Arguments
///
/// * `path` - The file to read.
/// * `options` - The bytes to read. `Default::default()` reads all of them.
///
/// # Errors
///
/// `NotFound` if there is no such file, and `LimitExceeded` past 64 MiB.
#[doc(alias = "files.read_bytes")]
#[track_caller]
pub fn read_bytes(path: &str, options: BytesOptions) -> Result<Vec<u8>, ApiError> {
    located(host::read_bytes(path, options.offset, options.limit.map(number))).map(from_base64)
}

/// Creates a file from bytes, or replaces all that it holds.
///
/// Returns the number of bytes written. Missing parent directories are made. An existing file keeps its permissions,
/// owner and links.
///
/// # Arguments
///
/// * `path` - The file to write.
/// * `data` - All of its bytes.
///
/// # Errors
///
/// `Refused` if the file is read-only, and `Conflict` if another agent has changed it since you read it.
#[doc(alias = "files.write_bytes")]
#[track_caller]
pub fn write_bytes(path: &str, data: &[u8]) -> Result<u64, ApiError> {
    located(host::write_bytes(path, &to_base64(data)))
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
    let entries = located(host::list_dir(path))?;
    Ok(entries.into_iter().map(|e| DirEntry { name: e.name, kind: EntryKind::lift(e.kind) }).collect())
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
/// The matches are ordered by path and then by line. It returns every match unless a limit is given, and fails past
/// 100,000. Binary files and `.git` are skipped, as is whatever `.gitignore`, `.ignore` or `.git/info/exclude`
/// excludes.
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

/// Finds the files and directories whose paths match a pattern.
///
/// Returns the paths from the workspace's root, sorted. `*` and `?` match within a name, hidden ones too, and `**`
/// matches any number of directories. `[ab]` and `{js,ts}` give choices. No wildcard enters `.git` or a symbolic link.
///
/// # Arguments
///
/// * `pattern` - The pattern, such as `src/**/*.json`. One that ends in `/` matches only directories.
/// * `options` - Where it starts, and whether to skip what is ignored.
///
/// # Errors
///
/// `InvalidArgument` if the pattern is malformed, and `LimitExceeded` past 200,000 paths.
///
/// # Examples
///
/// ```
/// let sources = files::glob("**/*.rs", files::GlobOptions { skip_ignored: true, ..Default::default() })?;
/// ```
#[doc(alias = "files.glob")]
#[track_caller]
pub fn glob(pattern: &str, options: GlobOptions) -> Result<Vec<String>, ApiError> {
    located(host::glob(pattern, options.path, options.skip_ignored))
}

/// Gives the kind, size, permissions and time of a file or directory.
///
/// A symbolic link is followed, unless it leads nowhere in the workspace.
///
/// # Arguments
///
/// * `path` - The file or directory to describe.
///
/// # Errors
///
/// `NotFound` if the path does not exist.
#[doc(alias = "files.stat")]
#[track_caller]
pub fn stat(path: &str) -> Result<FileStat, ApiError> {
    let host::FileStat { kind, size, mode, modified, link_target } = located(host::stat(path))?;
    Ok(FileStat { kind: EntryKind::lift(kind), size, mode, modified, link_target })
}

/// Copies a file or a whole directory, with its permissions.
///
/// Missing parent directories are made. Symbolic links inside a directory are copied as links.
///
/// # Arguments
///
/// * `source` - The file or directory to copy.
/// * `destination` - The copy's own path, not the directory to put it in.
/// * `overwrite` - Replaces files that exist, and merges a directory into one that exists.
///
/// # Errors
///
/// `NotFound` if the source is missing, and `Conflict` if the destination exists and is not to be overwritten.
#[doc(alias = "files.copy")]
#[track_caller]
pub fn copy(source: &str, destination: &str, overwrite: bool) -> Result<(), ApiError> {
    located(host::copy(source, destination, overwrite))
}

/// Moves or renames a file or a directory.
///
/// Missing parent directories are made.
///
/// # Arguments
///
/// * `source` - The file or directory to move.
/// * `destination` - Its whole new path, not the directory to put it in.
/// * `overwrite` - Replaces a file that is at the destination.
///
/// # Errors
///
/// `NotFound` if the source is missing, and `Conflict` if the destination is a directory, or exists and is not to be
/// overwritten.
#[doc(alias = "files.move")]
#[track_caller]
pub fn move_path(source: &str, destination: &str, overwrite: bool) -> Result<(), ApiError> {
    located(host::move_(source, destination, overwrite))
}

/// Deletes a file or a directory.
///
/// Of a symbolic link, only the link is deleted.
///
/// # Arguments
///
/// * `path` - What to delete.
/// * `recursive` - Also deletes all that a directory holds.
///
/// # Errors
///
/// `NotFound` if the path does not exist, and `Conflict` if a directory is not empty and the removal is not recursive.
#[doc(alias = "files.remove")]
#[track_caller]
pub fn remove(path: &str, recursive: bool) -> Result<(), ApiError> {
    located(host::remove(path, recursive))
}

/// Makes a directory, and any parents that it lacks.
///
/// It is no error if the directory exists.
///
/// # Arguments
///
/// * `path` - The directory to make.
///
/// # Errors
///
/// `Conflict` if a file is in the way.
#[doc(alias = "files.make_dir")]
#[track_caller]
pub fn make_dir(path: &str) -> Result<(), ApiError> {
    located(host::make_dir(path))
}

/// Sets the permissions of a file or directory, as `chmod` does.
///
/// # Arguments
///
/// * `path` - The file or directory to change.
/// * `mode` - The permission bits, such as `0o755`.
///
/// # Errors
///
/// `NotFound` if the path does not exist, and `InvalidArgument` if the mode has other bits than the nine permissions.
#[doc(alias = "files.set_mode")]
#[track_caller]
pub fn set_mode(path: &str, mode: u32) -> Result<(), ApiError> {
    located(host::set_mode(path, mode))
}
