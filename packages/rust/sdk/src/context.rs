//! Make room in your context, and find again what you put away.

use std::ops::RangeInclusive;

use crate::core::ApiError;
use crate::wire::host::context as host;
use crate::wire::{located, number, size, texts};

/// What a call took out of your context.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reclaim {
    /// How many messages and views went.
    pub items: usize,
    /// About how many tokens they took up.
    pub reclaimed_tokens: usize,
    /// The files whose views were among them.
    pub paths: Vec<String>,
    /// The same, as a sentence.
    pub detail: String,
}

impl Reclaim {
    fn lift(host::Reclaim { items, reclaimed_tokens, paths, detail }: host::Reclaim) -> Self {
        Self { items: size(items), reclaimed_tokens: size(reclaimed_tokens), paths, detail }
    }
}

/// One archived message that a search found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ArchiveHit {
    /// Its place in the archive. A later one has a higher number.
    pub seq: usize,
    /// The role that it had in the conversation, such as `user`.
    pub role: String,
    /// Its whole text.
    pub text: String,
}

/// What a search of the archive found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ArchiveSearch {
    /// Whether nothing has been archived yet.
    pub archive_empty: bool,
    /// Every message that matches, newest first.
    pub hits: Vec<ArchiveHit>,
}

/// Drops the views of one file, or of all files, from your context.
///
/// Every page and every earlier copy goes. The file itself is not touched.
///
/// # Arguments
///
/// * `path` - The file, or `None` to drop the views of every file.
///
/// # Errors
///
/// `InvalidArgument` if the path is blank, and `Refused` if it is outside the workspace.
#[doc(alias = "context.evict_file_view")]
#[track_caller]
pub fn evict_file_view(path: Option<&str>) -> Result<Reclaim, ApiError> {
    located(host::evict_file_view(path)).map(Reclaim::lift)
}

/// Moves the results of earlier turns out of your context, into an archive that you can search.
///
/// Your own messages of those turns are discarded. The turn in hand is never archived.
///
/// # Arguments
///
/// * `spans` - From 1 to 32 ranges of turn numbers, which may overlap.
///
/// # Errors
///
/// `InvalidArgument` if there are no spans or too many, or one ends before it starts.
///
/// # Examples
///
/// ```
/// context::archive_thread(&[1..=6, 9..=9])?;
/// ```
#[doc(alias = "context.archive_thread")]
#[track_caller]
pub fn archive_thread(spans: &[RangeInclusive<usize>]) -> Result<Reclaim, ApiError> {
    let lower = |span: &RangeInclusive<usize>| host::TurnSpan { from: number(*span.start()), to: number(*span.end()) };
    located(host::archive_thread(&spans.iter().map(lower).collect::<Vec<_>>())).map(Reclaim::lift)
}

/// Finds the archived messages that hold some text.
///
/// To see a hit yourself, open its text as a view.
///
/// # Arguments
///
/// * `query` - The exact text to look for, in any letter case.
///
/// # Errors
///
/// `InvalidArgument` if the query is blank.
#[doc(alias = "context.search_archive")]
#[track_caller]
pub fn search_archive(query: &str) -> Result<ArchiveSearch, ApiError> {
    let found = located(host::search_archive(query))?;
    let lift = |host::ArchiveHit { seq, role, text }| ArchiveHit { seq: size(seq), role, text };
    Ok(ArchiveSearch { archive_empty: found.archive_empty, hits: found.hits.into_iter().map(lift).collect() })
}

/// Replaces the conversation so far with your summary of it, once this turn is over.
///
/// Your tasks, your memories, the skills that you have read and all loaded code stay. If you call this twice, the last
/// call counts.
///
/// # Arguments
///
/// * `summary` - All that you will need in order to carry on, in at most 64 KiB.
/// * `files` - The paths of up to 64 files to show you afresh afterwards, or `&[]`.
///
/// # Errors
///
/// `InvalidArgument` if the summary is blank, and `LimitExceeded` if either argument is too long.
///
/// # Examples
///
/// ```
/// context::compact("The parser is written. Two tests of quoting still fail.", &["src/parser.rs"])?;
/// ```
#[doc(alias = "context.compact")]
#[track_caller]
pub fn compact(summary: &str, files: &[&str]) -> Result<(), ApiError> {
    located(host::compact(summary, &texts(files)))
}
