package present

import (
	"slices"
	"strings"

	"example.com/gg/internal/text/excerpt"
)

// The budget is the most bytes of text in one result.
const (
	DefaultBudget = 32 << 10
	MinBudget     = 1 << 10
)

const (
	rule = "\n----\n"
	gap  = "\n\n"
	// leastShare is the least of a body that is worth showing.
	leastShare = 256
	// markerRoom is enough for any line that counts what was left out.
	markerRoom = 64
)

type section struct{ heading, body string }

func (s section) String() string { return s.heading + rule + s.body }

// size is what a section takes if its body gets at most share bytes.
func (s section) size(share int) int {
	return len(s.heading) + len(rule) + min(len(s.body), share) + len(gap)
}

// fit writes sections in at most room bytes, but for the count of those that it drops. Short bodies stay whole, and
// long ones get equal shares of the rest. Only if the shares would be useless are the last sections dropped.
func fit(sections []section, room int) string {
	sections = slices.Clone(sections)
	for i, s := range sections {
		sections[i] = section{excerpt.Valid(s.heading), excerpt.Valid(s.body)}
	}
	total := func(share int) (sum int) {
		for _, s := range sections {
			sum += s.size(share)
		}
		return sum
	}
	dropped := 0
	if total(leastShare) > room {
		room -= markerRoom
		for need := total(leastShare); need > room && len(sections) > 0; dropped++ {
			need -= sections[len(sections)-1].size(leastShare)
			sections = sections[:len(sections)-1]
		}
	}
	share := leastShare
	for most := room; share < most; {
		if middle := most - (most-share)/2; total(middle) <= room {
			share = middle
		} else {
			most = middle - 1
		}
	}

	var parts []string
	for _, s := range sections {
		parts = append(parts, section{s.heading, shorten(s.body, share)}.String())
	}
	if dropped > 0 {
		parts = append(parts, sectionsLeftOut(dropped))
	}
	return strings.Join(parts, gap)
}

// shorten takes the middle out of valid text that is longer than room.
func shorten(text string, room int) string {
	if len(text) <= room {
		return text
	}
	return excerpt.Middle(text, (room-markerRoom)/2)
}
