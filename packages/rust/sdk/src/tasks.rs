//! Plan your work as a list of tasks that stays in your context.
//!
//! The list is yours alone, and outlasts a compaction. A task is ready once all that block it are done. A call that
//! fails changes nothing.

use crate::core::{ApiError, Edit};
use crate::wire::host::tasks as host;
use crate::wire::{edit, located, size, texts};

/// How far a task has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TaskStatus {
    /// Not begun.
    Pending,
    /// Being worked on.
    InProgress,
    /// Finished, so that it blocks nothing.
    Done,
}

impl TaskStatus {
    fn lower(self) -> host::TaskStatus {
        match self {
            Self::Pending => host::TaskStatus::Pending,
            Self::InProgress => host::TaskStatus::InProgress,
            Self::Done => host::TaskStatus::Done,
        }
    }
}

/// How full the task list is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TaskUsage {
    /// How many tasks it holds, finished ones included.
    pub count: usize,
    /// How many it may hold.
    pub max_tasks: usize,
}

impl TaskUsage {
    fn lift(usage: host::TaskUsage) -> Self {
        Self { count: size(usage.count), max_tasks: size(usage.max_tasks) }
    }
}

/// What a new task may have besides its title.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TaskOptions<'a> {
    /// Details, shown under the title. At most 4,096 characters.
    pub description: Option<&'a str>,
    /// The ids of the tasks that must be done first. Each must exist already.
    pub blocked_by: &'a [&'a str],
}

/// What to change in a task. A field that has its default stays as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TaskChanges<'a> {
    /// The new title.
    pub title: Option<&'a str>,
    /// `gg::Edit::Set` with the new description, or `gg::Edit::Clear` to remove it.
    pub description: Edit<'a>,
    /// The new status.
    pub status: Option<TaskStatus>,
}

/// Adds a pending task to your list.
///
/// # Arguments
///
/// * `id` - A short name of your choice, by which the other calls find the task. At most 128 characters.
/// * `title` - What is to be done, in at most 512 characters.
/// * `options` - Its description and its blockers.
///
/// # Errors
///
/// `InvalidArgument` if the id or the title is blank, `Conflict` if the id is taken or the task would block itself,
/// `NotFound` if a blocker does not exist, and `LimitExceeded` if the list is full or a text is too long.
///
/// # Examples
///
/// ```
/// tasks::add_task("parse", "Write the parser", Default::default())?;
/// tasks::add_task("test", "Test the parser", tasks::TaskOptions { blocked_by: &["parse"], ..Default::default() })?;
/// ```
#[doc(alias = "tasks.add_task")]
#[track_caller]
pub fn add_task(id: &str, title: &str, options: TaskOptions) -> Result<TaskUsage, ApiError> {
    located(host::add_task(id, title, options.description, &texts(options.blocked_by))).map(TaskUsage::lift)
}

/// Changes a task's title, description or status.
///
/// # Arguments
///
/// * `id` - The task's id.
/// * `changes` - The fields to change, of which there must be one at least.
///
/// # Errors
///
/// `InvalidArgument` if no change is given or the title is blank, `NotFound` if there is no such task, and
/// `LimitExceeded` if a text is too long.
///
/// # Examples
///
/// ```
/// use gg::tasks::{TaskChanges, TaskStatus};
///
/// tasks::update_task("parse", TaskChanges { status: Some(TaskStatus::InProgress), ..Default::default() })?;
/// tasks::update_task("test", TaskChanges { description: gg::Edit::Clear, ..Default::default() })?;
/// ```
#[doc(alias = "tasks.update_task")]
#[track_caller]
pub fn update_task(id: &str, changes: TaskChanges) -> Result<(), ApiError> {
    located(host::update_task(id, changes.title, &edit(changes.description), changes.status.map(TaskStatus::lower)))
}

/// Replaces the set of tasks that must be done before a task.
///
/// # Arguments
///
/// * `id` - The task that waits.
/// * `blocked_by` - The ids of all the tasks that it waits for. `&[]` unblocks it.
///
/// # Errors
///
/// `NotFound` if the task or a blocker does not exist, and `Conflict` if tasks would wait for each other in a cycle.
#[doc(alias = "tasks.set_blocked_by")]
#[track_caller]
pub fn set_blocked_by(id: &str, blocked_by: &[&str]) -> Result<(), ApiError> {
    located(host::set_blocked_by(id, &texts(blocked_by)))
}

/// Marks a task done.
///
/// It stays on the list, and no longer holds up the tasks that it blocked.
///
/// # Arguments
///
/// * `id` - The task's id.
///
/// # Errors
///
/// `NotFound` if there is no such task.
#[doc(alias = "tasks.complete_task")]
#[track_caller]
pub fn complete_task(id: &str) -> Result<(), ApiError> {
    located(host::complete_task(id))
}

/// Takes a task off the list, and out of every other task's blockers.
///
/// # Arguments
///
/// * `id` - The task's id.
///
/// # Errors
///
/// `NotFound` if there is no such task.
#[doc(alias = "tasks.remove_task")]
#[track_caller]
pub fn remove_task(id: &str) -> Result<TaskUsage, ApiError> {
    located(host::remove_task(id)).map(TaskUsage::lift)
}
