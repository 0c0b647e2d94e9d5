//! Hand work to other agents, or carry on as another one.
//!
//! A subagent works at the same time as you and in the same workspace, so give each its own files to change.

use crate::core::ApiError;
use crate::wire::host::delegation as host;
use crate::wire::{located, texts};

/// An agent that you have started.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AgentHandle {
    /// The id by which you wait for it or send it a message.
    pub id: String,
    /// The name of its profile.
    pub slot: String,
    /// The model that it runs on.
    pub model_id: String,
}

impl AgentHandle {
    /// Sends this agent a message, which it reads at its next turn.
    ///
    /// # Arguments
    ///
    /// * `message` - The text, in at most 64 KiB.
    ///
    /// # Errors
    ///
    /// `Conflict` if the agent has ended, and `InvalidArgument` if the message is blank.
    #[doc(alias = "delegation.send_message")]
    #[track_caller]
    pub fn send(&self, message: &str) -> Result<(), ApiError> {
        send_message(&self.id, message)
    }

    fn lift(host::AgentHandle { id, slot, model_id }: host::AgentHandle) -> Self {
        Self { id, slot, model_id }
    }
}

/// How an agent ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AgentStatus {
    /// It finished its work.
    Completed,
    /// It used up its turns.
    Exhausted,
    /// It ran out of time.
    TimedOut,
    /// Its model could not be reached, or failed.
    ModelError,
    /// Its model's provider refused the key.
    AuthError,
    /// It reached another of the run's limits.
    LimitExceeded,
    /// It could not do its task, and its summary says why.
    GaveUp,
}

/// What came of a subagent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AgentResult {
    /// Its id.
    pub id: String,
    /// How it ended, or `None` if it never started or was stopped.
    pub status: Option<AgentStatus>,
    /// What it said when it finished, or else why it did not finish.
    pub summary: String,
}

impl AgentResult {
    fn lift(host::AgentResult { id, status, summary }: host::AgentResult) -> Self {
        let status = status.map(|status| match status {
            host::AgentStatus::Completed => AgentStatus::Completed,
            host::AgentStatus::Exhausted => AgentStatus::Exhausted,
            host::AgentStatus::TimedOut => AgentStatus::TimedOut,
            host::AgentStatus::ModelError => AgentStatus::ModelError,
            host::AgentStatus::AuthError => AgentStatus::AuthError,
            host::AgentStatus::LimitExceeded => AgentStatus::LimitExceeded,
            host::AgentStatus::GaveUp => AgentStatus::GaveUp,
        });
        Self { id, status, summary }
    }
}

/// A subagent's work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Brief<'a> {
    /// All that it needs to know, in your own words and at most 64 KiB.
    Prompt(&'a str),
    /// The id of an issue on the board that describes the work.
    Issue(&'a str),
}

/// Starts a subagent, and returns without waiting for it.
///
/// It sees its brief and none of your conversation. Start several before you wait, and they work at the same time.
///
/// # Arguments
///
/// * `agent` - The agent on your roster to start.
/// * `brief` - Its work: `Brief::Prompt(text)` or `Brief::Issue(id)`.
///
/// # Errors
///
/// `InvalidArgument` if the agent is not on your roster or the prompt is blank, `NotFound` if there is no such issue,
/// and `LimitExceeded` if agents may nest no deeper or the prompt is too long.
///
/// # Examples
///
/// ```
/// use gg::delegation::Brief;
///
/// delegation::spawn_subagent("builder", Brief::Prompt("Make the tests in parser/ pass."))?;
/// delegation::spawn_subagent("builder", Brief::Prompt("Make the tests in printer/ pass."))?;
/// for result in delegation::wait_for_subagents(None)? {
///     views::open_text(&result.id, &format!("{:?}: {}", result.status, result.summary))?;
/// }
/// ```
#[doc(alias = "delegation.spawn_subagent")]
#[track_caller]
pub fn spawn_subagent(agent: &str, brief: Brief) -> Result<AgentHandle, ApiError> {
    let (prompt, issue_id) = match brief {
        Brief::Prompt(prompt) => (Some(prompt), None),
        Brief::Issue(id) => (None, Some(id)),
    };
    located(host::spawn_subagent(agent, prompt, issue_id)).map(AgentHandle::lift)
}

/// Blocks until subagents have ended, and returns what came of each.
///
/// The results are in the order in which the agents were started, and you see one only if you open it in a view. The
/// wait does not count against this program's time limit.
///
/// # Arguments
///
/// * `ids` - The subagents to wait for, as in `Some(&[&handle.id])`, or `None` for all that have started and whose
///   results you have not had yet.
///
/// # Errors
///
/// `NotFound` if an id is not one of your subagents, and `Refused` if it is a fork from this turn.
#[doc(alias = "delegation.wait_for_subagents")]
#[track_caller]
pub fn wait_for_subagents(ids: Option<&[&str]>) -> Result<Vec<AgentResult>, ApiError> {
    let results = located(host::wait_for_subagents(ids.map(texts).as_deref()))?;
    Ok(results.into_iter().map(AgentResult::lift).collect())
}

/// Sends one of your subagents a message, which it reads at its next turn.
///
/// # Arguments
///
/// * `agent_id` - The id in the subagent's handle.
/// * `message` - The text, in at most 64 KiB.
///
/// # Errors
///
/// `NotFound` if it is not one of your subagents, `Conflict` if it has ended, `InvalidArgument` if the message is
/// blank, and `LimitExceeded` if it is too long or the agent has had 1,000.
#[doc(alias = "delegation.send_message")]
#[track_caller]
pub fn send_message(agent_id: &str, message: &str) -> Result<(), ApiError> {
    located(host::send_message(agent_id, message))
}

/// Moves your state machine to another state once this turn has ended.
///
/// The rest of this program still runs. That state's agent then takes over.
///
/// # Arguments
///
/// * `state` - One of the present state's exits.
/// * `note` - What the next agent should know, in at most 64 KiB.
///
/// # Errors
///
/// `InvalidArgument` if the state is not an exit, with a list of those that are, and `Refused` if this turn has
/// already asked to go on as another agent.
#[doc(alias = "delegation.transition_state")]
#[track_caller]
pub fn transition_state(state: &str, note: Option<&str>) -> Result<(), ApiError> {
    located(host::transition_state(state, note))
}

/// Has you carry on as another agent once this turn has ended.
///
/// The rest of this program still runs. The conversation is kept, and the model, the language and the functions become
/// that agent's. It does not run a command.
///
/// # Arguments
///
/// * `agent` - The agent on your roster to become.
/// * `prompt` - What that agent should do next, in at most 64 KiB.
///
/// # Errors
///
/// `InvalidArgument` if the agent is not on your roster, and `Refused` if this turn has already asked to go on as
/// another agent.
#[doc(alias = "delegation.exec")]
#[track_caller]
pub fn exec(agent: &str, prompt: Option<&str>) -> Result<(), ApiError> {
    located(host::exec(agent, prompt))
}

/// Makes a subagent that is a copy of you, with this conversation so far.
///
/// It starts when this turn has ended, so wait for it in a later turn. This program is not copied.
///
/// # Arguments
///
/// * `prompt` - What the copy is to do, in at most 64 KiB.
///
/// # Errors
///
/// `InvalidArgument` if the prompt is blank, and `LimitExceeded` if agents may nest no deeper or the prompt is too
/// long.
#[doc(alias = "delegation.fork")]
#[track_caller]
pub fn fork(prompt: &str) -> Result<AgentHandle, ApiError> {
    located(host::fork(prompt)).map(AgentHandle::lift)
}
