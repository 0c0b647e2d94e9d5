package provider

import (
	"regexp"

	"example.com/gg/internal/model"
)

// quirks are the ways in which a server has been found to depart from its API.
type quirks uint32

// The quirks.
const (
	unforced quirks = 1 << iota
	needsResponses
	otherCapField
	noStreamOptions
	paddedReasoning
	unsignedCalls
	noReasoningBack
	// staleReasoning is a refusal of the reasoning so far, which says nothing against that of later replies.
	staleReasoning
	noSummaries
	noCacheMarks
	budgetedThinking
	noThinking
	noEagerStreaming
	smallCap
)

// passing are the quirks that hold for one call only.
const passing = noThinking | staleReasoning

func (q quirks) has(quirk quirks) bool { return q&quirk != 0 }

// concession is a quirk, and the wording of a refusal that reveals it.
type concession struct {
	quirk quirks
	// feature is what gg then does without. It is blank if gg only says the same thing in another way.
	feature string
	wording *regexp.Regexp
}

// loss is a feature that gg does without, and why.
type loss struct{ feature, cause string }

// concede returns the new concession that a refusal points to, if there is one.
func concede(failed *failure, known quirks, concessions []concession) (concession, bool) {
	if failed.kind == model.Rejected && failed.status != 0 {
		for _, c := range concessions {
			if !known.has(c.quirk) && c.wording.MatchString(failed.message) {
				return c, true
			}
		}
	}
	return concession{}, false
}
