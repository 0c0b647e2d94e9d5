package yamledit

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestSetChangesOnlyTheKey(t *testing.T) {
	five, none := json.Number("5"), []string{}
	for name, c := range map[string]struct {
		before, path string
		value        any
		after        string
	}{
		"an empty file":         {"", "a", five, "a: 5\n"},
		"only a comment":        {"# hello", "a", true, "# hello\na: true\n"},
		"only a marker":         {"---\n", "a", true, "---\na: true\n"},
		"a scalar":              {"# top\n\na:   1   # why\n\nb: 2\n", "a", five, "# top\n\na:   5   # why\n\nb: 2\n"},
		"a quoted scalar":       {"a: 'it''s' # why\n", "a", "go", "a: go # why\n"},
		"after accents":         {"{é: \"ü\\\"\", a: 1}\n", "a", five, "{é: \"ü\\\"\", a: 5}\n"},
		"an empty value":        {"a: # why\nb: 1\n", "a", five, "a: 5 # why\nb: 1\n"},
		"an alias":              {"a: &n 1\nb: *n\n", "b", five, "a: &n 1\nb: 5\n"},
		"an unused anchor":      {"a: &n 1\n", "a", five, "a: &n 5\n"},
		"text that is a number": {"", "a", "12", "a: \"12\"\n"},
		"text that is YAML":     {"", "a", "x\nb: 1 # <i>", "a: \"x\\nb: 1 # <i>\"\n"},
		"no last line break":    {"a: 1", "b", five, "a: 1\nb: 5\n"},
		"after a block of text": {"a: |\n  x\n\n  # y\n# z\n", "b", five, "a: |\n  x\n\n  # y\nb: 5\n# z\n"},
		"after a flush list":    {"a:\n- x\n- y\n", "b", five, "a:\n- x\n- y\nb: 5\n"},
		"above sections":        {"a: 1\n\n# them\np:\n  q: 1\n", "b", five, "a: 1\nb: 5\n\n# them\np:\n  q: 1\n"},
		"in a section":          {"p:\n    q:\n        a: 1\n\n    # r\n    r: {}\n", "p.q.b", five, "p:\n    q:\n        a: 1\n        b: 5\n\n    # r\n    r: {}\n"},
		"new sections":          {"a: 1\n", "p.my q.b", five, "a: 1\np:\n  \"my q\":\n    b: 5\n"},
		"a new empty section":   {"a: 1\n", "p.q", Section, "a: 1\np:\n  q: {}\n"},
		"an empty section":      {"p:\n  q: {} # why\n", "p.q.b", five, "p:\n  q: # why\n    b: 5\n"},
		"a null section":        {"p:\nz: 1\n", "p.q.b", five, "p:\n  q:\n    b: 5\nz: 1\n"},
		"an aliased section":    {"p: &p {a: 1}\nq: *p\n", "q.a", five, "p: &p {a: 1}\nq:\n  <<: *p\n  a: 5\n"},
		"a merged key":          {"p: &p {a: 1}\nq:\n  <<: *p\n", "q.a", five, "p: &p {a: 1}\nq:\n  <<: *p\n  a: 5\n"},
		"between braces":        {"p: {a: [x], } # why\n", "p.b", five, "p: {a: [x], b: 5, } # why\n"},
		"a list in brackets":    {"a: [x, y] # why\n", "a", []string{"y", "z"}, "a: [y, z] # why\n"},
		"comments in brackets":  {"a: [\n  x, # [one]\n  y # two\n]\n", "a", []string{"y"}, "# [one]\n# two\na: [y]\n"},
		"a list of lines":       {"a:\n  - x # one\n  - y # two\n  - w\nb: 1\n", "a", []string{"y", "z"}, "a:\n  # one\n  - y # two\n  - z\nb: 1\n"},
		"an emptied list":       {"a: # why\n  - x\nb: 1\n", "a", none, "a: [] # why\nb: 1\n"},
		"JSON":                  {"{\n  \"m\": \"a\\/b\"\n}\n", "p.q", []string{"x"}, "{\n  \"m\": \"a\\/b\",\n  \"p\": {\"q\": [\"x\"]}\n}\n"},
		"JSON's own escapes":    {`{"m": "\ud83d\ude00", "a\/b": "\ud83d\ude00\/", "z": 1}`, "a/b", five, `{"m": "\ud83d\ude00", "a\/b": 5, "z": 1}`},
		"empty JSON":            {"{}", "a", "go", "{\"a\": \"go\"}"},
	} {
		t.Run(name, func(t *testing.T) {
			got, err := Set(c.before, strings.Split(c.path, "."), c.value)
			require.NoError(t, err)
			assert.Equal(t, c.after, got)
			if crlf := strings.NewReplacer("\n", "\r\n"); strings.Contains(c.before, "\n") {
				got, err = Set(crlf.Replace(c.before), strings.Split(c.path, "."), c.value)
				require.NoError(t, err)
				assert.Equal(t, crlf.Replace(c.after), got)
			}
		})
	}
}

func TestSetRefuses(t *testing.T) {
	for before, reason := range map[string]string{
		"a: &n 1\nb: *n\n": "a cannot be changed alone",
		"a: [\n":           "line 1",
		"- a\n":            "not a section",
	} {
		_, err := Set(before, []string{"a"}, true)
		assert.ErrorContains(t, err, reason, before)
	}
}
