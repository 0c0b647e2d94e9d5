//! Keep notes and reusable code that outlast a compaction.
//!
//! gg holds them, outside the workspace. You have the calls of one of three arrangements: a scratchpad whose every body
//! stays in your context, an index of names and descriptions that stays there, or a store that you search by keyword.

use crate::core::ApiError;
use crate::wire::host::memories as host;
use crate::wire::{located, size, texts};

/// How full your memories are. A limit that is off is `None`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MemoryUsage {
    /// How many memories there are.
    pub count: usize,
    /// How many there may be.
    pub max_count: Option<usize>,
    /// The characters in all the bodies.
    pub total_chars: usize,
    /// The most that all the bodies may hold.
    pub max_total_chars: Option<usize>,
    /// The characters in the index, if you have one.
    pub index_chars: Option<usize>,
    /// The most that the index may hold.
    pub max_index_chars: Option<usize>,
}

impl MemoryUsage {
    fn lift(usage: host::MemoryUsage) -> Self {
        Self {
            count: size(usage.count),
            max_count: usage.max_count.map(size),
            total_chars: size(usage.total_chars),
            max_total_chars: usage.max_total_chars.map(size),
            index_chars: usage.index_chars.map(size),
            max_index_chars: usage.max_index_chars.map(size),
        }
    }
}

/// The code that a memory may carry. Each part may have 32,768 characters, and takes no room in your context.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MemoryCode<'a> {
    /// The source of a module, written as a `lib.rs`. Once it is loaded, you are shown its `pub` items. For a memory
    /// named `csv-tools`, later programs find them in the crate `csv_tools`.
    pub code: Option<&'a str>,
    /// A whole program, which runs after yours each time that the memory is loaded.
    pub on_use: Option<&'a str>,
}

/// One memory that a search found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MemoryHit {
    /// Its name.
    pub name: String,
    /// What it is about.
    pub description: String,
    /// Those of the keywords that it holds.
    pub matched: Vec<String>,
    /// How often they occur in it, all told.
    pub occurrences: usize,
    /// Up to 240 characters of its body, round the first match.
    pub excerpt: String,
}

impl MemoryHit {
    /// Returns this memory's whole body, and loads its code.
    ///
    /// # Errors
    ///
    /// `NotFound` if it has since been deleted.
    #[doc(alias = "memories.read_memory")]
    #[track_caller]
    pub fn read(&self) -> Result<String, ApiError> {
        read_memory(&self.name)
    }

    fn lift(host::MemoryHit { name, description, matched, occurrences, excerpt }: host::MemoryHit) -> Self {
        Self { name, description, matched, occurrences: size(occurrences), excerpt }
    }
}

/// Adds a memory to your scratchpad, where its body stays in your context.
///
/// Its code, if it has any, is loaded at once.
///
/// # Arguments
///
/// * `name` - A new name, made of letters, digits, `-`, `_` and `.`.
/// * `description` - What it is about, in at most 256 characters.
/// * `body` - The text to remember.
/// * `options` - Its module and its on-use script.
///
/// # Errors
///
/// `Conflict` if the name is taken, `LimitExceeded` if it does not fit, and `InvalidArgument` if the name is
/// malformed, a text is blank or the code does not compile.
///
/// # Examples
///
/// ```
/// memories::write_memory("build", "How to run the tests", "Run `make check` at the root.", Default::default())?;
/// ```
#[doc(alias = "memories.write_memory")]
#[track_caller]
pub fn write_memory(name: &str, description: &str, body: &str, options: MemoryCode) -> Result<MemoryUsage, ApiError> {
    located(host::write_memory(name, description, body, options.code, options.on_use)).map(MemoryUsage::lift)
}

/// Replaces the whole of a memory on your scratchpad.
///
/// Code that you do not pass again is erased. Code that you pass is loaded at once.
///
/// # Arguments
///
/// * `name` - The memory's name.
/// * `description` - What it is about, in at most 256 characters.
/// * `body` - The new text.
/// * `options` - Its module and its on-use script.
///
/// # Errors
///
/// `NotFound` if there is no such memory, `LimitExceeded` if it does not fit, and `InvalidArgument` if a text is blank
/// or the code does not compile.
#[doc(alias = "memories.update_memory")]
#[track_caller]
pub fn update_memory(name: &str, description: &str, body: &str, options: MemoryCode) -> Result<MemoryUsage, ApiError> {
    located(host::update_memory(name, description, body, options.code, options.on_use)).map(MemoryUsage::lift)
}

/// Stores a new memory, whose body stays out of your context.
///
/// Its code, if it has any, is loaded when you read the memory.
///
/// # Arguments
///
/// * `name` - A new name, made of letters, digits, `-`, `_` and `.`.
/// * `description` - What it is about, in at most 256 characters. It may be empty if you have no index.
/// * `body` - The text to remember.
/// * `options` - Its module and its on-use script.
///
/// # Errors
///
/// `Conflict` if the name is taken, `LimitExceeded` if it or the index would be too long, and `InvalidArgument` if the
/// name is malformed or a text is blank.
#[doc(alias = "memories.create_memory")]
#[track_caller]
pub fn create_memory(name: &str, description: &str, body: &str, options: MemoryCode) -> Result<MemoryUsage, ApiError> {
    located(host::create_memory(name, description, body, options.code, options.on_use)).map(MemoryUsage::lift)
}

/// Returns a memory's body, and loads its code.
///
/// If the code does not compile, the errors follow the body. To see the body yourself, open it as a view.
///
/// # Arguments
///
/// * `name` - The memory's name.
///
/// # Errors
///
/// `NotFound` if there is no such memory.
///
/// # Examples
///
/// ```
/// views::open_text("build", &memories::read_memory("build")?)?;
/// ```
#[doc(alias = "memories.read_memory")]
#[track_caller]
pub fn read_memory(name: &str) -> Result<String, ApiError> {
    located(host::read_memory(name))
}

/// Replaces one piece of text in a memory's body.
///
/// # Arguments
///
/// * `name` - The memory's name.
/// * `search` - The exact text to find, which must occur once.
/// * `replace` - What to put in its place.
///
/// # Errors
///
/// `NotFound` if the memory or the text is missing, `Conflict` if the text occurs more than once, `InvalidArgument` if
/// it is empty or no body would be left, and `LimitExceeded` if the body would be too long.
#[doc(alias = "memories.edit_memory")]
#[track_caller]
pub fn edit_memory(name: &str, search: &str, replace: &str) -> Result<MemoryUsage, ApiError> {
    located(host::edit_memory(name, search, replace)).map(MemoryUsage::lift)
}

/// Finds the memories whose name, description or body holds any of some keywords.
///
/// The best hits come first: those with more of the keywords, and then those that hold them more often.
///
/// # Arguments
///
/// * `keywords` - What to look for, in any letter case. Part of a word matches too.
///
/// # Errors
///
/// `InvalidArgument` if every keyword is blank, and `LimitExceeded` if there are more than 256.
///
/// # Examples
///
/// ```
/// for hit in memories::search_memories(&["deploy", "staging"])? {
///     views::open_text(&hit.name, &hit.read()?)?;
/// }
/// ```
#[doc(alias = "memories.search_memories")]
#[track_caller]
pub fn search_memories(keywords: &[&str]) -> Result<Vec<MemoryHit>, ApiError> {
    Ok(located(host::search_memories(&texts(keywords)))?.into_iter().map(MemoryHit::lift).collect())
}

/// Deletes a memory, and unloads its code.
///
/// # Arguments
///
/// * `name` - The memory's name.
///
/// # Errors
///
/// `NotFound` if there is no such memory.
#[doc(alias = "memories.delete_memory")]
#[track_caller]
pub fn delete_memory(name: &str) -> Result<MemoryUsage, ApiError> {
    located(host::delete_memory(name)).map(MemoryUsage::lift)
}
