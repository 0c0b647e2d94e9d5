package typescript

import (
	"encoding/base64"
	"regexp"
	"strings"
	"unicode/utf16"

	"github.com/go-sourcemap/sourcemap"

	"example.com/gg/internal/language"
)

const mapMarker = "//# sourceMappingURL=data:application/json;base64,"

// spelledPlace matches a place in the engine's words. If it ends a frame, the first group is the start of that frame.
var spelledPlace = regexp.MustCompile(`(\n\s+at [^\n]*?)?\b(\w+\.js):(\d+):(\d+)(\)?)`)

// emission is the JavaScript that tsc made of an authored file.
type emission struct{ source, code string }

// explain moves every place in a fault from the emitted JavaScript, by the guest's name for it, to the author's TypeScript.
func explain(fault *language.Fault, compiled map[string]emission) {
	maps := map[string]origins{}
	locate := func(at language.Location) *language.Location {
		emitted, mapped := compiled[at.File]
		if !mapped {
			return &at
		}
		if _, read := maps[at.File]; !read {
			maps[at.File] = readOrigins(emitted.code)
		}
		return maps[at.File].of(emitted.source, at.Line, at.Column)
	}
	if fault.Location != nil {
		fault.Location = locate(*fault.Location)
	}
	fault.Message = spelledPlace.ReplaceAllStringFunc(fault.Message, func(spelled string) string {
		match := spelledPlace.FindStringSubmatch(spelled)
		frame, file, end := match[1], match[2], match[5]
		at := locate(language.ParseLocation(file, match[3], match[4]))
		_, mapped := compiled[file]
		switch {
		case at == nil && frame != "":
			// No authored line gave rise to it, as with tsc's helpers for decorators.
			return ""
		case at == nil || !mapped && frame == "":
			return spelled
		case fault.Location == nil:
			fault.Location = at
		}
		return frame + at.String() + end
	})
}

// origins is emitted JavaScript with its source map, which a program without statements lacks.
type origins struct {
	lines     []string
	sourceMap *sourcemap.Consumer
}

func readOrigins(emitted string) origins {
	defer ignoreMalformedMap()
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
func (o origins) of(file string, line, column uint32) *language.Location {
	defer ignoreMalformedMap()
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
	return &language.Location{File: file, Line: uint32(sourceLine), Column: uint32(sourceColumn + 1)}
}

// ignoreMalformedMap, deferred, makes a function return nothing for a map that the sourcemap library panics on.
// It checks neither that a section has a map nor that a mapping's source exists.
func ignoreMalformedMap() { _ = recover() }
