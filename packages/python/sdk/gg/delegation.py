"""Hand work to other agents, or go on as another one yourself.

An agent is named by its profile, which must be on your roster. Each profile has its own language, model and grants.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from wit_world.imports import delegation as _binding

from gg._wire import alias, call, operation


class AgentStatus(StrEnum):
    """How a subagent ended.

    A member equals its value, so `result.status == "completed"` works too.
    """

    COMPLETED = "completed"
    """It finished its work."""
    EXHAUSTED = "exhausted"
    """It ran out of turns."""
    TIMED_OUT = "timed_out"
    """The run's time ran out."""
    MODEL_ERROR = "model_error"
    """Its model could not be called."""
    AUTH_ERROR = "auth_error"
    """Its model's provider refused the key."""
    LIMIT_EXCEEDED = "limit_exceeded"
    """It made too many errors, or the run's cost reached its ceiling."""
    GAVE_UP = "gave_up"
    """It could not do its task, and its summary says why."""


@dataclass(frozen=True)
class AgentHandle:
    """A subagent of yours."""

    id: str
    """The id by which other calls refer to it."""
    slot: str
    """The name of its profile."""
    model_id: str
    """The name of its model."""

    @alias("delegation.send_message")
    def send(self, message: str) -> None:
        """Gives this subagent a message, which it reads at its next turn.

        Args:
            message: What to tell it, in at most 64 KiB.

        Raises:
            ApiError: `conflict` if it has ended, and `invalid_argument` if the message is blank.
        """
        send_message(self.id, message)


@dataclass(frozen=True)
class AgentResult:
    """What became of a subagent."""

    id: str
    """Its id."""
    status: AgentStatus | None
    """How it ended, or `None` if it never ran."""
    summary: str
    """What it finished with, or why it did not finish."""


@operation("delegation.spawn_subagent")
def spawn_subagent(agent: str, *, prompt: str | None = None, issue_id: str | None = None) -> AgentHandle:
    """Starts a subagent, and returns without waiting for it.

    It sees nothing of your conversation. Give exactly one of `prompt` and `issue_id`. Subagents work side by side on
    the same files, so start all that are independent before you wait.

    ```
    for folder in ["src", "docs"]:
        gg.delegation.spawn_subagent("builder", prompt=f"List the TODO comments under {folder}.")
    for result in gg.delegation.wait_for_subagents():
        gg.views.open_text(result.id, result.summary)
    ```

    Args:
        agent: Its profile, from your roster.
        prompt: Its task, with all that it needs to know, in at most 64 KiB.
        issue_id: An issue on the board, whose text becomes its task.

    Raises:
        ApiError: `invalid_argument` if the profile is not on your roster, or you give both, neither or a blank prompt;
            `not_found` if there is no such issue; and `limit_exceeded` if agents may nest no deeper.
    """
    return call(_binding.spawn_subagent, agent, prompt, issue_id)


@operation("delegation.wait_for_subagents")
def wait_for_subagents(ids: Iterable[str] | None = None) -> list[AgentResult]:
    """Blocks until subagents have ended, and returns what came of each.

    The results are in the order that you started them. To read one, open a view of it. The wait does not count against
    this program's time.

    Args:
        ids: The subagents to wait for. Without any, it is all those whose results you have not had yet.

    Raises:
        ApiError: `not_found` if one is not your subagent, and `refused` if one is a fork of this same turn.
    """
    return call(_binding.wait_for_subagents, ids)


@operation("delegation.send_message")
def send_message(agent_id: str, message: str) -> None:
    """Sends one of your subagents a message, which it reads at its next turn.

    Args:
        agent_id: The id in its handle.
        message: What to tell it, in at most 64 KiB.

    Raises:
        ApiError: `not_found` if it is not your subagent; `conflict` if it has ended; and `invalid_argument` if the
            message is blank.
    """
    call(_binding.send_message, agent_id, message)


@operation("delegation.transition_state")
def transition_state(state: str, *, note: str | None = None) -> None:
    """Moves your state machine to another state once this turn has ended.

    You keep the conversation, and take that state's profile, whose language and grants may differ.

    Args:
        state: One of your present state's exits.
        note: What to read as your task on arriving.

    Raises:
        ApiError: `invalid_argument` if the state is not an exit, and `refused` if this turn has asked to move already.
    """
    call(_binding.transition_state, state, note)


@operation("delegation.exec")
def exec(agent: str, *, prompt: str | None = None) -> None:
    """Has you carry on as another agent once this turn has ended.

    You keep the conversation, but no loaded code. That profile's language, model and grants replace yours.

    Args:
        agent: The profile to become, from your roster.
        prompt: What to read as your task once you have become it.

    Raises:
        ApiError: `invalid_argument` if the profile is not on your roster, and `refused` if this turn has asked to go on
            as another already.
    """
    call(_binding.exec, agent, prompt)


@operation("delegation.fork")
def fork(prompt: str) -> AgentHandle:
    """Makes a subagent that is a copy of you, with this conversation so far.

    It starts once this turn has ended, so wait for it in a later turn. It shares your workspace, and starts with no
    loaded code.

    Args:
        prompt: What the copy is to do, in at most 64 KiB.

    Raises:
        ApiError: `invalid_argument` if the prompt is blank, and `limit_exceeded` if agents may nest no deeper.
    """
    return call(_binding.fork, prompt)
