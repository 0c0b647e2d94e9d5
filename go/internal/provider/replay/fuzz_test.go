package replay

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/gg/internal/base/fuzztest"
	"example.com/gg/internal/model"
)

func FuzzRecording(f *testing.F) {
	fuzztest.Seed(f, []string{`{"type":"session_started","version":1,"task":"t"}
{"type":"reply","turn":1,"text":"a","programs":["p","q"],"reasoning":"r"}
{"type":"state","agent":"root"}
{"type":"reply","agent":"root","turn":2,"compaction":true}
{"type":"session_resumed","version":1}
{"type":"reply","agent":"child","turn":1}
`, `{"type":"session_started","version":1}
{"type":"reply","turn":1}
{"type":"state"}
{"type":"session_resumed"}
`})
	path := filepath.Join(f.TempDir(), "run.jsonl")
	f.Fuzz(func(t *testing.T, text string) {
		require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
		recording, err := Open(path)
		if err != nil {
			require.ErrorContains(t, err, path)
			return
		}
		for agent, replies := range recording.replies {
			request := model.Request{Agent: agent, Tools: []model.Tool{model.SubmitProgram}}
			for ; request.Replies < len(replies); request.Replies++ {
				reply, err := recording.Complete(t.Context(), request)
				require.NoError(t, err)
				require.Len(t, reply.Message.Calls, len(replies[request.Replies].Programs))
			}
			_, err := recording.Complete(t.Context(), request)
			require.ErrorContains(t, err, "has run out")
		}
	})
}
