package record

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"example.com/gg/internal/base/fuzztest"
)

func FuzzScan(f *testing.F) {
	const start = `{"type":"session_started","version":1,"config":{}}` + "\n"
	examples := []string{start + `{"type":"state","agent":"a","changes":[{"in":"m","key":"k","value":1},{"in":"m","key":"k"},{"in":"m","clear":true}]}
{"type":"api_call","agent":"a"}
{"type":"api_result","agent":"a"}
{"type":"later"}` + "\r\n\n" + `{"type":"rep`}
	for _, name := range slices.Sorted(maps.Keys(events)) {
		line, err := Encode("root", time.Unix(1, 0), events[name])
		require.NoError(f, err)
		examples = append(examples, start+string(line))
	}
	fuzztest.Seed(f, examples)
	f.Fuzz(func(t *testing.T, text string) {
		past := newPast()
		var lines, kept []Line
		whole, err := Scan(strings.NewReader(text), "the.jsonl", func(line Line) {
			past.add(line)
			lines = append(lines, line)
		})
		if err != nil {
			require.ErrorContains(t, err, "the.jsonl")
			return
		}
		// Resuming cuts the file here, which must lose no line.
		_, err = Scan(strings.NewReader(text[:whole]), "cut", func(line Line) { kept = append(kept, line) })
		require.NoError(t, err)
		require.Equal(t, lines, kept)

		for _, line := range lines {
			require.Contains(t, text[line.Span.offset:][:line.Span.size], "{")
			if line.Event == nil {
				continue
			}
			written, err := Encode(line.Agent, time.Time{}, line.Event)
			require.NoError(t, err)
			read, err := Decode(written)
			require.NoError(t, err)
			rewritten, err := Encode(read.Agent, read.Time, read.Event)
			require.NoError(t, err)
			require.Equal(t, string(written), string(rewritten))
		}
	})
}
