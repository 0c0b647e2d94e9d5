package executor

// All that the executor says to a model.
const (
	skillHeading    = "Documentation"
	memoriesHeading = "Memories"
	tasksHeading    = "Tasks"

	rerunAfterFailure = "The rerun was skipped, because the program that asked for it then failed."
	rerunAfterEnding  = "The rerun was skipped, because the program that asked for it also ended the session."
	rerunTooDeep      = "The rerun was skipped, because the program that asked for it was already the fourth of its chain."
	scriptCannotRerun = "A rerun was skipped, because an on-use script asked for it."
)
