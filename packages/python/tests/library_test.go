package tests

import (
	"context"
	"encoding/json"
	"testing"

	"example.com/gg/gg"
)

func TestAToolsArgumentsAreChecked(t *testing.T) {
	send := gg.Tool{
		Name: "send", InputSchema: json.RawMessage(read(t, "testdata/library.json")),
		Call: func(_ context.Context, arguments json.RawMessage) (json.RawMessage, error) { return arguments, nil },
	}
	run(t, "testdata/library.py", gg.Options{Libraries: []gg.Library{{Name: "mirror", Tools: []gg.Tool{send}}}})
}
