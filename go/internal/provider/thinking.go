package provider

import (
	"crypto/sha256"
	"fmt"
	"hash"
	"slices"

	"example.com/gg/internal/model"
)

// Claude's thinking is valid only after the very system prompt, tools and messages that it was written after, earlier
// thinking included. So a reply's thinking notes a digest of its request, and is sent back only where that still fits.
// An edit voids what follows it and keeps what precedes it, and what was left out once is left out ever after.

// prefix is the digest of a request so far.
type prefix struct{ hash.Hash }

func newPrefix(request model.Request) prefix {
	p := prefix{sha256.New()}
	p.add(request.System)
	for _, tool := range request.Tools {
		p.add(tool.Name, tool.Description, string(tool.Parameters))
	}
	return p
}

func (p prefix) add(fields ...string) {
	for _, field := range fields {
		fmt.Fprintf(p, "%d %s", len(field), field)
	}
}

func (p prefix) addMessage(m message) {
	p.add(string(m.role), m.callID, fmt.Sprint(m.failed, len(m.parts)))
	for _, part := range m.parts {
		switch {
		case part.thought != nil:
			p.add(part.thought.Text, part.thought.Prefix)
		case part.call != nil:
			p.add(part.call.ID, part.call.Name, part.call.Arguments)
		case part.image != nil:
			p.Write(part.image.Data)
		default:
			p.add(part.text)
		}
	}
}

func (p prefix) String() string { return fmt.Sprintf("%.12x", p.Sum(nil)) }

// binding reports whether a thought's Raw shows it to be valid only after its own prefix.
type binding func(raw []byte) bool

func neverBound([]byte) bool { return false }

// thoughtID tells one thought from another, once a server has refused it.
func thoughtID(thought *model.Reasoning) [sha256.Size]byte { return sha256.Sum256(thought.Raw) }

// dropThoughts takes out the reasoning that the named model would refuse.
func (a *attempt) dropThoughts(messages []message, name string, bound binding) {
	sent := newPrefix(a.Request)
	for i := range messages {
		messages[i].parts = slices.DeleteFunc(messages[i].parts, func(p part) bool {
			if p.thought == nil {
				return false
			}
			if p.thought.Model != name || len(p.thought.Raw) == 0 || a.has(noReasoningBack) {
				return true
			}
			if _, refused := a.refused.Load(thoughtID(p.thought)); refused {
				return true
			}
			if bound(p.thought.Raw) && p.thought.Prefix != sent.String() {
				a.voided++
				return true
			}
			if a.has(staleReasoning) {
				a.withheld = append(a.withheld, thoughtID(p.thought))
			}
			return a.has(staleReasoning)
		})
		sent.addMessage(messages[i])
	}
	a.prefix = sent.String()
}
