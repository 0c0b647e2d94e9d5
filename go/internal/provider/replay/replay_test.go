package replay

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/model"
	"example.com/gg/internal/record"
)

const start = `{"type":"session_started","version":1,"task":"Add up","language":"python"}` + "\r\n"

func folderWith(t *testing.T, text string) string {
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, record.FileName), []byte(text), 0o600))
	return dir
}

func TestAHandWrittenRecordPlays(t *testing.T) {
	dir := folderWith(t, "\uFEFF"+start+`
{"type":"reply","turn":0,"programs":["opening"]}
{"type":"reply","turn":1,"programs":["a","b"]}
{"type":"reply","agent":"child","turn":1,"programs":["c"]}
{"type":"reply","agent":"root","turn":3,"text":"Here: d","programs":["d"]}`)
	t.Chdir(dir)
	recording, err := Open(".")
	require.NoError(t, err)
	assert.Equal(t, []string{filepath.Join(dir, record.FileName), "Add up", "python"}, []string{recording.Path, recording.Task, recording.Language})

	reply, err := recording.Complete(t.Context(), model.Request{Agent: "root", Tools: []model.Tool{model.SubmitProgram}})
	require.NoError(t, err)
	assert.Equal(t, []model.Call{model.Submit("r00001000", "a"), model.Submit("r00001001", "b")}, reply.Message.Calls)
	for want, request := range map[string]model.Request{"c": {Agent: "child"}, "d": {Agent: "root", Replies: 1}} {
		reply, err = recording.Complete(t.Context(), request)
		require.NoError(t, err)
		assert.Equal(t, model.Message{Role: model.Assistant, Text: want}, reply.Message)
	}

	_, err = recording.Complete(t.Context(), model.Request{Agent: "root", Replies: 2})
	var failed *model.Error
	require.ErrorAs(t, err, &failed)
	assert.Equal(t, model.Rejected, failed.Kind)
	assert.Contains(t, failed.Message, "has run out: it has no reply 3")
}

func TestOpenNamesWhatIsWrong(t *testing.T) {
	for want, file := range map[string]string{
		"names no file": "", "no such file": t.TempDir(), "not a regular file": os.DevNull,
		"holds no reply": folderWith(t, start), ":2 is not a line": folderWith(t, start+"{\n"),
	} {
		_, err := Open(file)
		assert.ErrorContains(t, err, want)
	}
}
