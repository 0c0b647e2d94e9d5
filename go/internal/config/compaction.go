package config

import "example.com/gg/internal/model"

// Compaction is the `compaction` section.
type Compaction struct {
	Strategy        string         `json:"strategy" enum:"self-summarization,self-compaction,memory-compaction,handoff-summarization,handoff-compaction" jsonschema:"Who sums up a full window, and how."`
	SummaryHeadroom float64        `json:"summaryHeadroom" min:"0" max:"0.9" jsonschema:"The share of the window that is held back for writing a summary."`
	Model           model.Settings `json:"model,omitzero" short:"name" jsonschema:"The model that the handoff strategies call."`
}

// The strategies of compaction.
const (
	SelfSummarization    = "self-summarization"
	SelfCompaction       = "self-compaction"
	MemoryCompaction     = "memory-compaction"
	HandoffSummarization = "handoff-summarization"
	HandoffCompaction    = "handoff-compaction"
)

// HandsOff reports whether another model sums up the window.
func (c Compaction) HandsOff() bool {
	return c.Strategy == HandoffSummarization || c.Strategy == HandoffCompaction
}
