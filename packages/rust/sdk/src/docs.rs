//! Find the functions and types that you can use, and put away documentation that you have read.

use crate::core::ApiError;
use crate::wire::host::docs as host;
use crate::wire::{located, number, size, texts};

/// What a piece of documentation describes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum DocKind {
    /// A module.
    Module,
    /// A function.
    Function,
    /// A type.
    Type,
}

impl DocKind {
    fn lower(self) -> host::DocKind {
        match self {
            Self::Module => host::DocKind::Module,
            Self::Function => host::DocKind::Function,
            Self::Type => host::DocKind::Type,
        }
    }
}

/// One entry that a search of the documentation found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DocHit {
    /// Its qualified name, which opens its documentation.
    pub key: String,
    /// What it is.
    pub kind: DocKind,
    /// The id of its module, such as `files`.
    pub module: String,
    /// Its name without the module.
    pub name: String,
    /// One line on what it is for.
    pub summary: String,
    /// A function's signature or a type's declaration, on one line. It is empty for a module.
    pub signature: String,
}

impl DocHit {
    fn lift(host::DocHit { key, kind, module, name, summary, signature }: host::DocHit) -> Self {
        let kind = match kind {
            host::DocKind::Module => DocKind::Module,
            host::DocKind::Function => DocKind::Function,
            host::DocKind::Type => DocKind::Type,
        };
        Self { key, kind, module, name, summary, signature }
    }
}

/// One page of what a search of the documentation found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DocPage {
    /// How many entries match, on all pages.
    pub total: usize,
    /// How many were skipped before this page.
    pub offset: usize,
    /// This page's entries, best first.
    pub hits: Vec<DocHit>,
}

/// What to look for in the documentation, and which page to return.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DocQuery<'a> {
    /// Words to look for, in any letter case. Part of a word matches too.
    pub query: Option<&'a str>,
    /// Keeps what is in any of these modules, given by id (`files`) or by path.
    pub modules: &'a [&'a str],
    /// Keeps the type of this name and the functions that use it.
    pub type_name: Option<&'a str>,
    /// Keeps one kind of entry.
    pub kind: Option<DocKind>,
    /// How many hits to skip. The default is 0.
    pub offset: Option<usize>,
    /// The most hits to return. The default is 20.
    pub limit: Option<usize>,
}

/// Searches the documentation of all that you can call, and shows you each hit with its signature.
///
/// Everyday words such as "grep" work, and the best match comes first. Filters alone list all that they
/// keep. The hits replace the last search's in the view `search results`. To read one in full, pass its key to
/// `gg::views::open_docs_view`.
///
/// # Arguments
///
/// * `options` - The words, the filters and the page.
///
/// # Errors
///
/// `InvalidArgument` if there is neither a query nor a filter, or the limit is 0.
///
/// # Examples
///
/// ```
/// docs::search(docs::DocQuery { query: Some("replace text"), ..Default::default() })?;
/// docs::search(docs::DocQuery { modules: &["views"], ..Default::default() })?;
/// ```
#[doc(alias = "docs.search")]
#[track_caller]
pub fn search(options: DocQuery) -> Result<DocPage, ApiError> {
    let page = located(host::search(
        options.query,
        &texts(options.modules),
        options.type_name,
        options.kind.map(DocKind::lower),
        options.offset.map(number),
        options.limit.map(number),
    ))?;
    let hits = page.hits.into_iter().map(DocHit::lift).collect();
    Ok(DocPage { total: size(page.total), offset: size(page.offset), hits })
}

/// Closes one documentation view, to free room in your context.
///
/// Returns how many views were closed, which is 0 if it was not open. The views of a function's types stay open.
///
/// # Arguments
///
/// * `key` - The name that the view was opened by.
///
/// # Errors
///
/// `InvalidArgument` if the key is blank.
#[doc(alias = "docs.close")]
#[track_caller]
pub fn close(key: &str) -> Result<usize, ApiError> {
    located(host::close(key)).map(size)
}

/// Closes every documentation view, and no view of another kind.
///
/// Returns how many views were closed.
#[doc(alias = "docs.close_all")]
#[track_caller]
pub fn close_all() -> Result<usize, ApiError> {
    located(host::close_all()).map(size)
}
