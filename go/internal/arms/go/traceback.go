package golang

import (
	"fmt"
	"slices"
	"strings"

	"example.com/gg/internal/language"
)

const (
	maxGoroutines = 5
	maxFrames     = 12
)

// goroutine is one traceback: a line such as "goroutine 1 [sleep]:", and the authored frames, innermost first.
type goroutine struct {
	heading string
	frames  []frame
}

var (
	framePlace     = pattern(`^\t(.+?):(\d+)(?: |$)`)
	frameArguments = pattern(`\([^()]*\)$`)
	// threadDetails are in the headings of a fatal error's tracebacks.
	threadDetails = pattern(` gp=\S+ m=\S+(?: mp=\S+)?`)
)

// parseTracebacks reads what Go's runtime printed, and keeps the goroutines that were in authored code.
func parseTracebacks(printed string) []goroutine {
	var all []goroutine
	var previous string
	for line := range strings.SplitSeq(printed, "\n") {
		if strings.HasPrefix(line, "goroutine ") {
			all = append(all, goroutine{heading: threadDetails().ReplaceAllString(line, "")})
		} else if place := framePlace().FindStringSubmatch(line); place != nil && all != nil {
			f := frame{frameArguments().ReplaceAllString(previous, ""), language.ParseLocation(place[1], place[2], "")}
			if last := &all[len(all)-1]; f.authored() {
				last.frames = append(last.frames, f)
			}
		}
		previous = line
	}
	return slices.DeleteFunc(all, func(g goroutine) bool { return g.frames == nil })
}

// String prints a traceback as Go does, without arguments and addresses, and with a run of equal frames as one.
func (g goroutine) String() string {
	var lines []string
	if g.heading != "" {
		lines = append(lines, g.heading)
	}
	frames := slices.Compact(slices.Clone(g.frames))
	for _, f := range frames[:min(len(frames), maxFrames)] {
		lines = append(lines, f.function, "\t"+f.place.String())
	}
	if len(frames) > maxFrames {
		lines = append(lines, "...more frames elided...")
	}
	return strings.Join(lines, "\n")
}

func printTracebacks(all []goroutine) string {
	var parts []string
	for _, g := range all[:min(len(all), maxGoroutines)] {
		parts = append(parts, g.String())
	}
	if len(all) > maxGoroutines {
		parts = append(parts, fmt.Sprintf("...%d goroutines in all...", len(all)))
	}
	return strings.Join(parts, "\n\n")
}
