package typescript

import (
	"encoding/base64"
	"regexp"
	"strings"
	"unicode/utf16"

	"github.com/go-sourcemap/sourcemap"

	"example.com/gg/internal/arms/javascript"
	"example.com/gg/internal/language"
)

const mapMarker = "//# sourceMappingURL=data:application/json;base64,"

var (
	emittedPlace = regexp.MustCompile(`\bprogram\.js:(\d+):(\d+)`)
	// helperFrame matches a frame that no authored line gave rise to, such as one of tsc's helpers for decorators.
	helperFrame = regexp.MustCompile(`\n\s+at .*\bprogram\.js:\d+:\d+\)?`)
)

// explain moves every place in a fault from the emitted JavaScript to the author's TypeScript.
func explain(fault *language.Fault, emitted string) {
	javascript.Explain(fault)
	origins := readOrigins(emitted)
	if place := fault.Location; place != nil && place.File == emittedFile {
		fault.Location = origins.of(place.Line, place.Column)
	}
	fault.Message = emittedPlace.ReplaceAllStringFunc(fault.Message, func(spelled string) string {
		match := emittedPlace.FindStringSubmatch(spelled)
		place := origins.of(number(match[1]), number(match[2]))
		if place == nil {
			return spelled
		}
		if fault.Location == nil {
			fault.Location = place
		}
		return place.String()
	})
	fault.Message = helperFrame.ReplaceAllString(fault.Message, "")
}

// origins is emitted JavaScript with its source map, which a program without statements lacks.
type origins struct {
	lines     []string
	sourceMap *sourcemap.Consumer
}

func readOrigins(emitted string) origins {
	at := strings.LastIndex(emitted, mapMarker)
	if at < 0 {
		return origins{}
	}
	data, err := base64.StdEncoding.DecodeString(emitted[at+len(mapMarker):])
	if err != nil {
		return origins{}
	}
	sourceMap, err := sourcemap.Parse("", data)
	if err != nil {
		return origins{}
	}
	return origins{strings.Split(emitted[:at], "\n"), sourceMap}
}

// of returns the authored place for one of the engine's, or nil.
func (o origins) of(line, column uint32) *language.Location {
	if line < 1 || int(line) > len(o.lines) {
		return nil
	}
	// A place in the indentation would map to the end of the line before.
	text := o.lines[line-1]
	indent := len(text) - len(strings.TrimLeft(text, " "))
	before := text[:min(max(int(column)-1, indent), len(text))]

	// The engine counts bytes and newlines. The map counts UTF-16 units, and every line break of ECMAScript's.
	lines := lineBreak.Split(strings.Join(append(o.lines[:line-1:line-1], before), "\n"), -1)
	units := len(utf16.Encode([]rune(lines[len(lines)-1])))
	_, _, sourceLine, sourceColumn, ok := o.sourceMap.Source(len(lines), units)
	if !ok {
		return nil
	}
	return &language.Location{File: programFile, Line: uint32(sourceLine), Column: uint32(sourceColumn + 1)}
}
