package shell

import (
	"bytes"
	"maps"
	"slices"
)

const longestKept = 5

// lineStats measures the lines of a stream without keeping them. Lengths are in bytes, without the line feed.
type lineStats struct {
	count    int
	byLength map[int]int
	// longest is in falling order of length.
	longest []line
	// open is the length of the line that has not ended yet.
	open int
}

type line struct{ number, length int }

func (s *lineStats) add(p []byte) {
	for len(p) > 0 {
		before, after, ended := bytes.Cut(p, []byte("\n"))
		s.open += len(before)
		if p = after; ended {
			s.endLine()
		}
	}
}

func (s *lineStats) finish() {
	if s.open > 0 {
		s.endLine()
	}
}

func (s *lineStats) endLine() {
	if s.byLength == nil {
		s.byLength = map[int]int{}
	}
	s.count++
	s.byLength[s.open]++
	rank := len(s.longest)
	for rank > 0 && s.longest[rank-1].length < s.open {
		rank--
	}
	if rank < longestKept {
		s.longest = slices.Insert(s.longest[:min(len(s.longest), longestKept-1)], rank, line{s.count, s.open})
	}
	s.open = 0
}

// percentile is the least length that p in a hundred lines do not exceed.
func (s *lineStats) percentile(p int) int {
	seen := 0
	for _, length := range slices.Sorted(maps.Keys(s.byLength)) {
		if seen += s.byLength[length]; seen*100 >= s.count*p {
			return length
		}
	}
	return 0
}
