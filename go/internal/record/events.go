package record

import (
	"encoding/json"
	"slices"

	"example.com/gg/internal/base/journal"
	"example.com/gg/internal/language"
	"example.com/gg/internal/model"
	"example.com/gg/internal/sdk/tasks"
)

// Event is one of the structs in this file. docs/reference/records.md describes their JSON forms.
type Event any

// events holds one of each event, by the name in its `type` field.
var events = map[string]Event{
	"session_started": SessionStarted{}, "session_resumed": SessionResumed{}, "session_summary": SessionSummary{},
	"agent_surface": AgentSurface{}, "context_message": ContextMessage{}, "prompt": Prompt{}, "model_retry": ModelRetry{},
	"usage": Usage{}, "reply": Reply{}, "response_rejected": ResponseRejected{}, "program_started": ProgramStarted{},
	"api_begin": APIBegin{}, "api_call": APICall{}, "api_result": APIResult{}, "shell": Shell{}, "code_execution": CodeExecution{},
	"results": Results{}, "turn_timing": TurnTiming{}, "turn_outcome": TurnOutcome{}, "limit_exceeded": LimitExceeded{},
	"tasks_state": TasksState{}, "compaction": Compaction{}, "warning": Warning{}, "call_result": CallResult{},
	"agent_transition": AgentTransition{}, "agent_ended": AgentEnded{}, "issue_state": IssueState{}, "state": State{},
	"files_changed": FilesChanged{}, "file_access": FileAccess{}, "follow_up": FollowUp{},
}

// SessionStarted is a record's first line.
type SessionStarted struct {
	Version   int    `json:"version"`
	Run       string `json:"run"`
	Task      string `json:"task"`
	Workspace string `json:"workspace"`
	// Language is the root agent's.
	Language string `json:"language"`
	// Config is the whole configuration, with defaults and flags applied.
	Config json.RawMessage `json:"config"`
	// ProfileKeys holds, for each named profile, the keys that it does not inherit.
	ProfileKeys map[string][]string `json:"profileKeys,omitempty"`
	// Files are those that the root agent's first window shows.
	Files []string `json:"files,omitempty"`
	// KeyVariables name the variables that hold keys, beside the providers' own.
	KeyVariables []string `json:"keyVariables,omitempty"`
	// Conversation says that the run began with a person at hand, as its system prompt does from then on.
	Conversation bool `json:"conversation,omitempty"`
}

// FollowUp is a message after the task, as the root agent is given it. Turn is the first that reads it.
type FollowUp struct {
	Turn int    `json:"turn"`
	Text string `json:"text"`
}

// SessionResumed starts each later process's part of a record. Its workspace and configuration hold from there on.
type SessionResumed SessionStarted

// SessionSummary ends a process's part of a record. Its totals cover the whole run.
type SessionSummary struct {
	Run    string `json:"run"`
	Status Status `json:"status"`
	// Summary is what the root agent ended with, and Error why it did not come to an end of its own.
	Summary         string `json:"summary,omitempty"`
	Error           string `json:"error,omitempty"`
	ProgramLanguage string `json:"programLanguage"`
	Totals
	ChangedFiles []ChangedFile `json:"changedFiles"`
	// ChangesUnknown says that more may have changed than is listed.
	ChangesUnknown bool `json:"changesUnknown,omitempty"`
}

// ChangedFile is a file that a run or a turn has changed. A folder's path ends in a slash.
type ChangedFile struct {
	Path string `json:"path"`
	// Change is "added", "modified" or "deleted".
	Change string `json:"change"`
	// Added and Removed count lines of text.
	Added   int `json:"linesAdded,omitempty"`
	Removed int `json:"linesRemoved,omitempty"`
	// NotKept says that the change cannot be undone.
	NotKept bool `json:"notKept,omitempty"`
}

// DeletionsFirst orders files as a person should meet them: deleted, modified, added.
func DeletionsFirst(a, b ChangedFile) int {
	order := []string{"deleted", "modified", "added"}
	return slices.Index(order, a.Change) - slices.Index(order, b.Change)
}

// FilesChanged is what changed in the workspace since the last such event, by any agent. More counts files that are not listed.
type FilesChanged struct {
	Turn  int           `json:"turn"`
	Files []ChangedFile `json:"files"`
	More  int           `json:"more,omitempty"`
}

// Status is how an agent or a run ended.
type Status string

// The statuses.
const (
	Completed     Status = "completed"
	GaveUp        Status = "gave_up"
	Replied       Status = "replied"
	Exhausted     Status = "exhausted"
	TimedOut      Status = "timed_out"
	OverLimit     Status = "limit_exceeded"
	ModelError    Status = "model_error"
	AuthError     Status = "auth_error"
	Canceled      Status = "canceled"
	InternalError Status = "internal_error"
)

// Statuses lists them all.
var Statuses = []Status{Completed, GaveUp, Replied, Exhausted, TimedOut, OverLimit, ModelError, AuthError, Canceled, InternalError}

// AgentSurface says what an agent is and may call, each time that it starts or is resumed.
type AgentSurface struct {
	Language   string   `json:"language"`
	Model      string   `json:"model"`
	Operations []string `json:"operations"`
	Profile    string   `json:"profile"`
	// State is its machine's. Parent is the agent that started it or filed its issue.
	State  string `json:"state,omitempty"`
	Parent string `json:"parent,omitempty"`
	Issue  string `json:"issue,omitempty"`
	Role   string `json:"role"`
	// Tools are those that the model is offered under `reply: calls`, where it writes no program.
	Tools []string `json:"tools,omitempty"`
}

// AgentTransition is an agent that goes on as another profile, or in another state.
type AgentTransition struct {
	From      string `json:"from"`
	To        string `json:"to"`
	FromState string `json:"fromState,omitempty"`
	ToState   string `json:"toState,omitempty"`
}

// AgentEnded is an agent's last event, unless the board gives it more to do.
type AgentEnded struct {
	Status  Status `json:"status"`
	Summary string `json:"summary,omitempty"`
	Error   string `json:"error,omitempty"`
}

// IssueState is an issue whose status has changed. Note is for the operator.
type IssueState struct {
	ID     string `json:"id"`
	Title  string `json:"title"`
	Status string `json:"status"`
	Note   string `json:"note,omitempty"`
}

// ContextMessage holds a message the first time that it occurs. Later events refer to it by ID.
type ContextMessage struct {
	ID string `json:"id"`
	model.Message
}

// Prompt is a request, as the ids of its messages. The first is the system prompt.
type Prompt struct {
	Turn int `json:"turn"`
	// Kept is how many messages it starts with that the agent's last Prompt started with too. Messages are the rest.
	Kept     int      `json:"kept,omitempty"`
	Messages []string `json:"messages"`
	// Tokens is the estimated size of the window, by source.
	Tokens map[string]int `json:"tokens,omitempty"`
	// Compaction marks a request for a summary, which is no turn of its own.
	Compaction bool `json:"compaction,omitempty"`
}

// After returns all of a request's messages, given all of the last one's, whose memory it takes over.
func (p Prompt) After(last []string) []string {
	return append(last[:min(max(p.Kept, 0), len(last))], p.Messages...)
}

// ModelRetry is a failed attempt that another will follow.
type ModelRetry struct {
	Turn    int     `json:"turn"`
	Attempt int     `json:"attempt"`
	DelayMs float64 `json:"delayMs"`
	Cause   string  `json:"cause"`
}

// Usage is what one model call took. Cost is absent without prices.
type Usage struct {
	Turn  int    `json:"turn"`
	Model string `json:"model"`
	model.Usage
	Cost *float64 `json:"cost,omitempty"`
	// Failed marks an attempt that gave no reply, and Estimated counts that are gg's, as the server gave none.
	Failed    bool `json:"failed,omitempty"`
	Estimated bool `json:"estimated,omitempty"`
	// VoidedThinking counts the earlier blocks of thinking that were left out, as what came before them has changed.
	VoidedThinking int `json:"voidedThinking,omitempty"`
}

// Reply is an answer that gg accepted, with the programs in it. Turn 0 is the opening program, which gg wrote.
type Reply struct {
	Turn int `json:"turn"`
	// Text is what came beside the calls, or a plain-text reply before healing.
	Text      string   `json:"text,omitempty"`
	Reasoning string   `json:"reasoning,omitempty"`
	Programs  []string `json:"programs"`
	// Calls stand in place of programs under `reply: calls`.
	Calls []Call `json:"calls,omitempty"`
	// Healing names the steps that changed a plain-text reply.
	Healing []string `json:"healing,omitempty"`
	// Compaction marks the answer to a request for a summary.
	Compaction bool `json:"compaction,omitempty"`
}

// Call is a call of a plain tool, as the model wrote it. Arguments is meant to be a JSON object, but may be any text.
type Call struct {
	Name      string `json:"name"`
	Arguments string `json:"arguments"`
}

// CallResult is what became of one of a reply's Calls, as CodeExecution is for a program.
type CallResult struct {
	Turn  int    `json:"turn"`
	Index int    `json:"index"`
	Name  string `json:"name"`
	OK    bool   `json:"ok"`
	// ErrorType is set unless OK.
	ErrorType string `json:"errorType,omitempty"`
	// Message is the id of the tool's result, which holds the value or the error as the model reads it.
	Message    string  `json:"message"`
	DurationMs float64 `json:"durationMs"`
}

// ResponseRejected is an answer that was discarded whole.
type ResponseRejected struct {
	Turn   int    `json:"turn"`
	Reason string `json:"reason"`
}

// ProgramStarted comes after a program is prepared, and before any of it runs. Index is its place in the reply.
type ProgramStarted struct {
	Turn  int `json:"turn"`
	Index int `json:"index"`
}

// APIBegin comes before a call that overlaps others. Once that has ended it has an APICall with the same Call, and an APIResult.
type APIBegin APICall

// APICall comes before an operation, refused or not. Args is the start of each argument.
type APICall struct {
	Call uint32 `json:"call,omitempty"`
	ID   string `json:"id"`
	Args string `json:"args,omitempty"`
}

// APIResult comes after an operation. Code and Message are its failure's.
type APIResult struct {
	ID      string `json:"id"`
	Code    string `json:"code,omitempty"`
	Message string `json:"message,omitempty"`
	// DurationMs is only for a call that overlapped, whose lines come together.
	DurationMs float64 `json:"durationMs,omitempty"`
}

// FileAccess is a change that plain file I/O has made, or with Code and Message an access that it was refused.
type FileAccess struct {
	Action  string `json:"action"`
	Path    string `json:"path"`
	To      string `json:"to,omitempty"`
	Code    string `json:"code,omitempty"`
	Message string `json:"message,omitempty"`
}

// Shell is a command that has ended. ExitCode is absent after a signal or a timeout.
type Shell struct {
	Command    string  `json:"command"`
	ExitCode   *int32  `json:"exitCode,omitempty"`
	DurationMs float64 `json:"durationMs"`
}

// CodeExecution is what became of one submission, also a rejected one.
type CodeExecution struct {
	Turn  int `json:"turn"`
	Index int `json:"index"`
	// ID is the submission's in the program library, and Source the program that ran last, if that came by rerun.
	ID             string             `json:"id,omitempty"`
	Source         string             `json:"source,omitempty"`
	OK             bool               `json:"ok"`
	ErrorType      string             `json:"errorType,omitempty"`
	Error          string             `json:"error,omitempty"`
	Location       *language.Location `json:"location,omitempty"`
	Finished       bool               `json:"finished"`
	APICalls       int                `json:"apiCalls"`
	DurationMs     float64            `json:"durationMs"`
	Logs           []string           `json:"logs"`
	LogsSuppressed int                `json:"logsSuppressed"`
	CompileMs      float64            `json:"compileMs,omitempty"`
	CompileWaitMs  float64            `json:"compileWaitMs"`
	// UndocumentedCalls counts, by operation, the calls whose signature the model had not been shown when the turn began.
	UndocumentedCalls map[string]int `json:"undocumentedCalls"`
}

// Results are the ids of the messages that a turn gave the model to read: views, notices and errors.
type Results struct {
	Turn     int      `json:"turn"`
	Messages []string `json:"messages"`
}

// TurnTiming is where a turn's time went.
type TurnTiming struct {
	Turn      int     `json:"turn"`
	ModelMs   float64 `json:"modelMs"`
	CompileMs float64 `json:"compileMs"`
	RunMs     float64 `json:"runMs"`
	TotalMs   float64 `json:"totalMs"`
}

// TurnOutcome is a turn's last event.
type TurnOutcome struct {
	// Outcome is "progressed", "finished", "gave_up", "replied", "error" or "fatal".
	Outcome string `json:"outcome"`
	// CutOff says that gg was stopped before all of the reply had run.
	CutOff bool `json:"cutOff,omitempty"`
	// Error is the kind of the turn's first error, and ErrorType its type.
	Error     string `json:"error,omitempty"`
	ErrorType string `json:"errorType,omitempty"`
	// Message explains a failed model call.
	Message           string `json:"message,omitempty"`
	ConsecutiveErrors int    `json:"consecutiveErrors"`
	Turns             int    `json:"turns"`
}

// LimitExceeded is a ceiling that stopped an agent. Limit is its key in the configuration.
type LimitExceeded struct {
	Limit   string `json:"limit"`
	Message string `json:"message"`
}

// TasksState is an agent's tasks, after a turn that changed them.
type TasksState struct {
	Tasks []tasks.Task `json:"tasks"`
}

// Compaction is a window that has been compacted, or, if Owed is set, one that its agent has been told to compact.
type Compaction struct {
	Turn         int    `json:"turn"`
	Strategy     string `json:"strategy"`
	Owed         bool   `json:"owed,omitempty"`
	TokensBefore int    `json:"tokensBefore"`
	TokensAfter  int    `json:"tokensAfter,omitempty"`
	Summary      string `json:"summary,omitempty"`
}

// Warning is something for the operator that stops nothing.
type Warning struct {
	Message string `json:"message"`
	// GaveUp is the feature that gg does without for a model's server, if that is the news.
	GaveUp string `json:"gaveUp,omitempty"`
}

// State is one commit of a journal. The line's agent is the journal's owner.
type State struct {
	Changes []journal.Change `json:"changes"`
}
