// Package heal finds the program in a plain-text reply. docs/reference/prompt.md lists the steps.
//
// Healing only deletes, takes time in proportion to the reply, and changes nothing in what it has already healed.
package heal

import (
	"slices"
	"strings"

	"example.com/gg/internal/config"
	"example.com/gg/internal/language"
)

// The steps, as a run's record names them.
const (
	StripReasoning      = "strip-reasoning"
	DropDoubledResponse = "drop-doubled-response"
	StripFences         = "strip-fences"
	StripProse          = "strip-prose"
)

// maxPasses is how many rounds of the steps may change a reply.
const maxPasses = 4

type step struct {
	name  string
	on    bool
	apply func(string) string
}

// Heal returns the program in a reply, and the steps that changed it. Reasoning is removed whatever steps are on.
func Heal(text string, arm *language.Registered, steps config.Healing) (program string, applied []string) {
	d := newDialect(arm.Descriptor)
	reasoning := step{StripReasoning, true, d.stripReasoning}
	answer, applied, settled := settle(text, nil, reasoning)
	if !settled {
		// No part of a reply so tangled is known not to be reasoning.
		return "", applied
	}
	program, all, settled := settle(answer, slices.Clone(applied),
		step{DropDoubledResponse, steps.DropDoubledResponse, dropDoubled},
		step{StripFences, steps.StripFences, d.stripFences},
		step{StripProse, steps.StripProse, d.stripProse},
		reasoning)
	if !settled {
		return answer, applied
	}
	return program, all
}

// settle repeats steps until they change nothing, and reports whether maxPasses were enough.
func settle(text string, applied []string, steps ...step) (string, []string, bool) {
	for range maxPasses + 1 {
		before := len(text)
		for _, s := range steps {
			if !s.on {
				continue
			}
			shorter := s.apply(text)
			if len(shorter) < len(text) && !slices.Contains(applied, s.name) {
				applied = append(applied, s.name)
			}
			text = shorter
		}
		if len(text) == before {
			return text, applied, true
		}
	}
	return text, applied, false
}

func dropDoubled(text string) string {
	if half := text[:len(text)/2]; half == text[len(half):] && !blank(half) {
		return half
	}
	return text
}

func blank(text string) bool { return strings.TrimSpace(text) == "" }
