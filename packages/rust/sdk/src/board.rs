//! File issues that other agents work on, each in a git worktree of its own.
//!
//! One board serves the whole run. As soon as an issue's blockers are all done, gg starts its agent, has its reviewers
//! judge the work, and merges it. Issues that do not block each other are worked on at the same time. A call that fails
//! changes nothing.

use crate::core::{ApiError, Edit};
use crate::wire::host::board as host;
use crate::wire::{edit, located, size, texts};

/// A status that you can give an issue.
///
/// The board also shows `in_review` and `failed`, which only gg sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum IssueStatus {
    /// Not begun.
    Open,
    /// Being worked on.
    InProgress,
    /// Finished, so that it blocks nothing.
    Done,
}

impl IssueStatus {
    fn lower(self) -> host::IssueStatus {
        match self {
            Self::Open => host::IssueStatus::Open,
            Self::InProgress => host::IssueStatus::InProgress,
            Self::Done => host::IssueStatus::Done,
        }
    }
}

/// How full the board is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BoardUsage {
    /// How many epics it holds.
    pub epics: usize,
    /// How many epics it may hold.
    pub max_epics: usize,
    /// How many issues it holds, finished ones included.
    pub issues: usize,
    /// How many issues it may hold.
    pub max_issues: usize,
}

impl BoardUsage {
    fn lift(host::BoardUsage { epics, max_epics, issues, max_issues }: host::BoardUsage) -> Self {
        Self { epics: size(epics), max_epics: size(max_epics), issues: size(issues), max_issues: size(max_issues) }
    }
}

/// An epic that has just been added.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CreatedEpic {
    /// Its id, which is its prefix in upper case.
    pub id: String,
    /// How full the board now is.
    pub board: BoardUsage,
}

/// An issue that has just been filed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CreatedIssue {
    /// Its id, such as `AUTH-1` in the epic `AUTH`, or `ISSUE-1` in none.
    pub id: String,
    /// How full the board now is.
    pub board: BoardUsage,
}

impl CreatedIssue {
    /// Has you sleep, once this turn has ended, until this issue is done or has failed.
    ///
    /// It returns an acknowledgement at once. The outcome comes later, as a notice.
    ///
    /// # Errors
    ///
    /// `NotFound` if it has since been removed.
    #[doc(alias = "board.wait_for_issue")]
    #[track_caller]
    pub fn wait(&self) -> Result<String, ApiError> {
        wait_for_issue(&self.id)
    }
}

/// What a new issue may have besides its scope and its agent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct IssueOptions<'a> {
    /// Background for whoever works on it. At most 12 KiB.
    pub description: Option<&'a str>,
    /// The ids of the issues that must be done first. Each must exist already.
    pub blocked_by: &'a [&'a str],
    /// The id of the epic that it belongs to.
    pub epic_id: Option<&'a str>,
    /// The agents on your roster that must approve the work, one after another, before it is merged.
    pub reviewers: &'a [&'a str],
}

/// What to change in an issue. A field that has its default stays as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct IssueChanges<'a> {
    /// The new title.
    pub title: Option<&'a str>,
    /// `gg::Edit::Set` with the new description, or `gg::Edit::Clear` to remove it.
    pub description: Edit<'a>,
    /// The new account of what the work covers.
    pub in_scope: Option<&'a str>,
    /// The new account of what it must leave alone.
    pub out_of_scope: Option<&'a str>,
    /// The new account of how to tell that it is done.
    pub completion_criteria: Option<&'a str>,
    /// The new status.
    pub status: Option<IssueStatus>,
    /// `gg::Edit::Set` with the id of the epic to move it to, or `gg::Edit::Clear` to take it out of its epic. Its own
    /// id stays.
    pub epic_id: Edit<'a>,
}

/// Adds an epic, which groups issues and gives their ids a prefix.
///
/// # Arguments
///
/// * `prefix` - From 3 to 6 letters, A to Z. In upper case, it is the epic's id.
/// * `title` - The epic's name, in at most 512 bytes.
/// * `description` - What its issues are to achieve together, in at most 12 KiB.
///
/// # Errors
///
/// `InvalidArgument` if the prefix is malformed or a text is blank, `Conflict` if the id is taken, and `LimitExceeded`
/// if the board is full or a text is too long.
#[doc(alias = "board.create_epic")]
#[track_caller]
pub fn create_epic(prefix: &str, title: &str, description: &str) -> Result<CreatedEpic, ApiError> {
    let created = located(host::create_epic(prefix, title, description))?;
    Ok(CreatedEpic { id: created.id, board: BoardUsage::lift(created.board) })
}

/// Files an issue, whose agent starts as soon as its blockers are done.
///
/// That agent does not see your conversation, so put all that it needs in the issue. The workspace must be a git
/// repository with a commit, and the agent's worktree holds only what is committed.
///
/// # Arguments
///
/// * `title` - What is to be done, in at most 512 bytes.
/// * `in_scope` - What the work covers, in at most 12 KiB.
/// * `out_of_scope` - What it must leave alone, in at most 12 KiB.
/// * `completion_criteria` - How to tell that it is done, in at most 12 KiB.
/// * `agent` - The agent on your roster that is to do the work.
/// * `options` - Its description, blockers, epic and reviewers.
///
/// # Errors
///
/// `InvalidArgument` if a text is blank, the agent or a reviewer is not on your roster, or this board requires a
/// reviewer and none is named, `NotFound` if the epic or a blocker does not exist, `Refused` if the workspace is not
/// such a repository, and `LimitExceeded` if the board is full or a text is too long.
///
/// # Examples
///
/// ```
/// let store = board::create_issue("Store users", "The table", "Any page", "It migrates", "builder", Default::default())?;
/// let options = board::IssueOptions { blocked_by: &[&store.id], reviewers: &["critic"], ..Default::default() };
/// let form = board::create_issue("Add a sign-in form", "The form", "Styling", "The tests pass", "builder", options)?;
/// form.wait()?;
/// ```
#[doc(alias = "board.create_issue")]
#[track_caller]
pub fn create_issue(
    title: &str,
    in_scope: &str,
    out_of_scope: &str,
    completion_criteria: &str,
    agent: &str,
    options: IssueOptions,
) -> Result<CreatedIssue, ApiError> {
    let created = located(host::create_issue(
        title,
        in_scope,
        out_of_scope,
        completion_criteria,
        agent,
        options.description,
        &texts(options.blocked_by),
        options.epic_id,
        &texts(options.reviewers),
    ))?;
    Ok(CreatedIssue { id: created.id, board: BoardUsage::lift(created.board) })
}

/// Changes an issue's texts, status or epic.
///
/// # Arguments
///
/// * `id` - The issue's id.
/// * `changes` - The fields to change, of which there must be one at least.
///
/// # Errors
///
/// `InvalidArgument` if no change is given or a text that every issue needs is blank, `NotFound` if the issue or the
/// epic does not exist, and `LimitExceeded` if a text is too long.
///
/// # Examples
///
/// ```
/// let changes = board::IssueChanges { description: gg::Edit::Clear, in_scope: Some("The form"), ..Default::default() };
/// board::update_issue("AUTH-2", changes)?;
/// ```
#[doc(alias = "board.update_issue")]
#[track_caller]
pub fn update_issue(id: &str, changes: IssueChanges) -> Result<(), ApiError> {
    located(host::update_issue(
        id,
        changes.title,
        &edit(changes.description),
        changes.in_scope,
        changes.out_of_scope,
        changes.completion_criteria,
        changes.status.map(IssueStatus::lower),
        &edit(changes.epic_id),
    ))
}

/// Replaces the set of issues that must be done before an issue starts.
///
/// # Arguments
///
/// * `id` - The issue that waits.
/// * `blocked_by` - The ids of all the issues that it waits for. `&[]` unblocks it.
///
/// # Errors
///
/// `InvalidArgument` if an id is blank, `NotFound` if the issue or a blocker does not exist, and `Conflict` if it
/// would block itself or issues would wait for each other in a cycle.
#[doc(alias = "board.set_issue_blocked_by")]
#[track_caller]
pub fn set_issue_blocked_by(id: &str, blocked_by: &[&str]) -> Result<(), ApiError> {
    located(host::set_issue_blocked_by(id, &texts(blocked_by)))
}

/// Takes an epic off the board, and leaves its issues there without one.
///
/// # Arguments
///
/// * `id` - The epic's id.
///
/// # Errors
///
/// `NotFound` if there is no such epic.
#[doc(alias = "board.remove_epic")]
#[track_caller]
pub fn remove_epic(id: &str) -> Result<BoardUsage, ApiError> {
    located(host::remove_epic(id)).map(BoardUsage::lift)
}

/// Takes an issue off the board, and out of every other issue's blockers.
///
/// # Arguments
///
/// * `id` - The issue's id.
///
/// # Errors
///
/// `NotFound` if there is no such issue.
#[doc(alias = "board.remove_issue")]
#[track_caller]
pub fn remove_issue(id: &str) -> Result<BoardUsage, ApiError> {
    located(host::remove_issue(id)).map(BoardUsage::lift)
}

/// Has you sleep, once this turn has ended, until an issue is done or has failed.
///
/// The call itself returns an acknowledgement at once, so the rest of this program does not see the issue's work. A
/// notice gives you the outcome before your next turn. Call it for each issue that you want to wait for.
///
/// # Arguments
///
/// * `id` - The issue's id.
///
/// # Errors
///
/// `NotFound` if there is no such issue, and `InvalidArgument` if it is the one that you work on.
#[doc(alias = "board.wait_for_issue")]
#[track_caller]
pub fn wait_for_issue(id: &str) -> Result<String, ApiError> {
    located(host::wait_for_issue(id))
}
