// Package delegation hands work to other agents, or has you carry on as another one.
//
// A subagent works at the same time as you and in the same workspace, so give each its own files to change.
package delegation

import "gg/internal/wire"

// Handle is an agent that you have started.
type Handle struct {
	// The id by which you wait for it or send it a message.
	ID string
	// The name of its profile.
	Slot string
	// The model that it runs on.
	ModelID string
}

// Send sends this agent a message, which it reads at its next turn.
//
// It fails with [core.Conflict] if the agent has ended, and [core.InvalidArgument] if the message is blank.
//
// Parameters:
//   - message: The text, in at most 64 KiB.
//
//gg:alias delegation.send_message
func (h Handle) Send(message string) error { return SendMessage(h.ID, message) }

// Status is how an agent ended.
type Status string

// The statuses.
const (
	// It finished its work.
	Completed Status = "completed"
	// It used up its turns.
	Exhausted Status = "exhausted"
	// It ran out of time.
	TimedOut Status = "timed-out"
	// Its model could not be reached, or failed.
	ModelError Status = "model-error"
	// Its model's provider refused the key.
	AuthError Status = "auth-error"
	// It reached another of the run's limits.
	LimitExceeded Status = "limit-exceeded"
	// It could not do its task, and its summary says why.
	GaveUp Status = "gave-up"
)

// AgentResult is what came of a subagent.
type AgentResult struct {
	// Its id.
	ID string
	// How it ended. Empty if it never started, or was stopped.
	Status Status
	// What it said when it finished, or else why it did not finish.
	Summary string
}

// AgentBrief is a subagent's work. Give exactly one of the fields.
type AgentBrief struct {
	// All that it needs to know, in your own words and at most 64 KiB.
	Prompt string
	// The id of an issue on the board that describes the work.
	IssueID string
}

// SpawnSubagent starts a subagent, and returns without waiting for it.
//
// It sees its brief and none of your conversation. Start several before you wait, and they work at the same time.
//
//	for _, dir := range []string{"parser", "printer"} {
//		if _, err := delegation.SpawnSubagent("builder", delegation.AgentBrief{Prompt: "Make the tests pass in " + dir}); err != nil {
//			panic(err)
//		}
//	}
//	results, err := delegation.WaitForSubagents()
//	if err != nil {
//		panic(err)
//	}
//	for _, result := range results {
//		views.OpenText(result.ID, string(result.Status)+": "+result.Summary)
//	}
//
// It fails with [core.InvalidArgument] if the agent is not on your roster, the prompt is blank, or the brief has both
// fields or neither; [core.NotFound] if there is no such issue; and [core.LimitExceeded] if agents may nest no deeper or
// the prompt is too long.
//
// Parameters:
//   - agent: The agent on your roster to start.
//   - brief: Its work: either a prompt or an issue, never both.
//
//gg:operation delegation.spawn_subagent
func SpawnSubagent(agent string, brief AgentBrief) (Handle, error) {
	handle, err := wire.DelegationSpawnSubagent(agent, wire.Given(brief.Prompt), wire.Given(brief.IssueID))
	return Handle(handle), err
}

// WaitForSubagents blocks until subagents have ended, and returns what came of each.
//
// The results are in the order in which the agents were started, and you see one only if you open it in a view. The
// wait does not count against this program's time limit.
//
// It fails with [core.NotFound] if an id is not one of your subagents, and [core.Refused] if it is a fork from this turn.
//
// Parameters:
//   - ids: The subagents to wait for. If there are none, all that have started and whose results you have not had yet.
//
//gg:operation delegation.wait_for_subagents
func WaitForSubagents(ids ...string) ([]AgentResult, error) {
	var chosen *[]string
	if len(ids) > 0 {
		chosen = &ids
	}
	results, err := wire.DelegationWaitForSubagents(chosen)
	return wire.Each(results, func(r wire.DelegationAgentResult) AgentResult {
		return AgentResult{r.ID, Status(wire.Or(r.Status, "")), r.Summary}
	}), err
}

// SendMessage sends one of your subagents a message, which it reads at its next turn.
//
// It fails with [core.NotFound] if the agent is not one of your subagents, [core.Conflict] if it has ended,
// [core.InvalidArgument] if the message is blank, and [core.LimitExceeded] if that is too long or the agent has had 1,000.
//
// Parameters:
//   - agentID: The id in the subagent's handle.
//   - message: The text, in at most 64 KiB.
//
//gg:operation delegation.send_message
func SendMessage(agentID, message string) error { return wire.DelegationSendMessage(agentID, message) }

// TransitionState moves your state machine to another state once this turn has ended.
//
// The rest of this program still runs. That state's agent then takes over.
//
// It fails with [core.InvalidArgument] if the state is not an exit, with a list of those that are, and [core.Refused] if
// this turn has already asked to go on as another agent.
//
// Parameters:
//   - state: One of the present state's exits.
//   - note: What the next agent should know, in at most 64 KiB, or "".
//
//gg:operation delegation.transition_state
func TransitionState(state, note string) error {
	return wire.DelegationTransitionState(state, wire.Given(note))
}

// Exec has you carry on as another agent once this turn has ended.
//
// The rest of this program still runs. The conversation is kept, and the model, the language and the functions become
// that agent's. It does not run a command.
//
// It fails with [core.InvalidArgument] if the agent is not on your roster, and [core.Refused] if this turn has already
// asked to go on as another agent.
//
// Parameters:
//   - agent: The agent on your roster to become.
//   - prompt: What that agent should do next, in at most 64 KiB, or "".
//
//gg:operation delegation.exec
func Exec(agent, prompt string) error { return wire.DelegationExec(agent, wire.Given(prompt)) }

// Fork makes a subagent that is a copy of you, with this conversation so far.
//
// It starts when this turn has ended, so wait for it in a later turn. This program is not copied.
//
// It fails with [core.InvalidArgument] if the prompt is blank, and [core.LimitExceeded] if agents may nest no deeper or
// the prompt is too long.
//
// Parameters:
//   - prompt: What the copy is to do, in at most 64 KiB.
//
//gg:operation delegation.fork
func Fork(prompt string) (Handle, error) {
	handle, err := wire.DelegationFork(prompt)
	return Handle(handle), err
}
