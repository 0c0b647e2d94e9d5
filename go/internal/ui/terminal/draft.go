package terminal

import (
	"encoding/json"
	"regexp"

	"example.com/gg/internal/model"
	"example.com/gg/internal/record"
	"example.com/gg/internal/text/excerpt"
)

// maxDraft is how many bytes of a reply's end are held while it is written.
const maxDraft = 8 << 10

var (
	// wrapping is the JSON around a program, or an escape that is not yet whole.
	wrapping = regexp.MustCompile(`^\s*\{\s*"program"\s*:\s*"|"\s*\}\s*$|\\(u[0-9a-fA-F]{0,3})?$`)
	escapes  = regexp.MustCompile(`(\\u[0-9a-fA-F]{4}|\\.)+`)
)

// draft is the end of a reply that is being written: its blocks that are done, and the one in hand.
type draft struct {
	done, block string
	kind        model.BlockKind
}

// Stream adds to the reply that an agent is writing.
func (r *Run) Stream(agent string, delta model.Delta) {
	r.mu.Lock()
	defer r.mu.Unlock()
	d := &r.agent(agent).draft
	if (delta.First || delta.Kind != d.kind) && d.block != "" {
		d.done, d.block = excerpt.Tail(d.text(), maxDraft)+"\n", ""
	}
	d.kind, d.block = delta.Kind, excerpt.Tail(d.block+delta.Text, maxDraft)
}

func (d *draft) follow(event record.Event) {
	switch event.(type) {
	case record.Prompt, record.ModelRetry, record.Reply, record.TurnOutcome:
		*d = draft{}
	}
}

func (d *draft) text() string {
	if d.kind != model.CallBlock {
		return d.done + d.block
	}
	return d.done + escapes.ReplaceAllStringFunc(wrapping.ReplaceAllString(d.block, ""), func(text string) string {
		_ = json.Unmarshal([]byte(`"`+text+`"`), &text) // what is not JSON is shown as it is
		return text
	})
}
