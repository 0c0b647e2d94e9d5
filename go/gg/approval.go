package gg

import "example.com/gg/internal/sandbox"

type (
	// ApprovalRequest is a call that waits for Options.Approve: its Agent, Capability, Operation and Arguments.
	ApprovalRequest = sandbox.Request
	// Argument is the Name and the whole Value of one of that call's arguments.
	Argument = sandbox.Argument
)
