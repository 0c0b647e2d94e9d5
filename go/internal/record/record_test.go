package record

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/model"
)

func TestEveryEventReadsBack(t *testing.T) {
	for name, event := range events {
		data, err := Encode("root", time.Now(), event)
		require.NoError(t, err)
		line, err := Decode(data)
		require.NoError(t, err, "%s", data)
		assert.Equal(t, name, line.Type)
		assert.Equal(t, "root", line.Agent)
		assert.IsType(t, event, line.Event)
	}
}

func TestALineIsPlainJSONWhateverItsAgent(t *testing.T) {
	at, event := time.Date(2026, 1, 2, 3, 4, 5, 600, time.UTC), APICall{ID: "files.read_file", Args: `"<é>"`}
	for agent, spelled := range map[string]string{"root": "root", "<é>": "<é>", `a","time":"\`: `a\",\"time\":\"\\`, "a\nb": `a\nb`, "": ""} {
		want := `{"type":"api_call","agent":"` + spelled + `","time":"2026-01-02T03:04:05.0000006Z","id":"files.read_file","args":"\"<é>\""}` + "\n"
		data, err := Encode(agent, at.In(time.FixedZone("", 3600)), event)
		require.NoError(t, err)
		assert.Equal(t, want, string(data))
		for _, text := range []string{want, " " + want} {
			line, err := Decode([]byte(text))
			require.NoError(t, err)
			assert.Equal(t, Line{Type: "api_call", Agent: agent, Time: at, Event: event}, line)
		}
		for size := range len(want) - 1 {
			_, err := Decode(data[:size])
			assert.Error(t, err, "%s", data[:size])
		}
	}
}

// sample writes a short record, and returns its folder and its bytes.
func sample(t *testing.T, options Options) (runs, id string, data []byte) {
	runs = t.TempDir()
	w, err := Create(runs, "root", SessionStarted{Task: "a task"}, options)
	require.NoError(t, err)
	for range 2 {
		w.Message("root", model.Message{Role: model.User, Text: "the key is sk-0123456789abcdef, or ollama"})
	}
	w.Emit("root", Usage{Usage: model.Usage{Input: 5, Output: 2}, Cost: new(0.5)})
	w.Emit("root", ProgramStarted{Turn: 1})
	w.Emit("root", APICall{ID: "files.write_file"})
	w.Emit("root", APIResult{ID: "files.write_file"})
	w.Emit("root", APICall{ID: "shell.shell"})
	require.NoError(t, w.Close())
	data, err = os.ReadFile(filepath.Join(w.Dir(), FileName))
	require.NoError(t, err)
	return runs, w.ID(), data
}

func TestListenerHearsTheRecordWithoutSecrets(t *testing.T) {
	var heard bytes.Buffer
	_, _, data := sample(t, Options{Listener: func(line []byte) { heard.Write(line) }, Secrets: []string{"sk-0123456789abcdef", "ollama"}})
	assert.Equal(t, string(data), heard.String())
	assert.Equal(t, 1, strings.Count(string(data), "the key is [redacted], or ollama"))
}

func TestOpensWhereverItWasCut(t *testing.T) {
	runs, id, data := sample(t, Options{})
	path := filepath.Join(runs, id, FileName)
	for size := bytes.IndexByte(data, '\n'); size <= len(data); size += 7 {
		require.NoError(t, os.WriteFile(path, data[:size], 0o600))
		for range 2 {
			w, err := Reopen(runs, id, Options{})
			require.NoError(t, err, "cut at %d", size)
			assert.Equal(t, "a task", w.Past.Start.Task)
			w.Emit("root", Warning{Message: "more"})
			require.NoError(t, w.Close())
		}
	}
}

func TestPast(t *testing.T) {
	runs, id, data := sample(t, Options{})
	windows := "\uFEFF" + strings.ReplaceAll(string(data), "\n", "\r\n\r\n") + `{"type":"from_a_later_gg","agent":"root"}`
	require.NoError(t, os.WriteFile(filepath.Join(runs, id, FileName), []byte(windows), 0o600))
	w, err := Reopen(runs, id, Options{})
	require.NoError(t, err)
	defer w.Close()
	assert.Equal(t, []PastCall{
		{APICall{ID: "files.write_file"}, &APIResult{ID: "files.write_file"}}, {APICall{ID: "shell.shell"}, nil},
	}, w.Past.Calls["root"])
	assert.Equal(t, new(0.5), w.Totals().Cost)
	w.Emit("root", Usage{Usage: model.Usage{Input: 1}})
	assert.Nil(t, w.Totals().Cost, "one call without prices makes the whole cost unknown")
	assert.EqualValues(t, 6, w.Totals().Input)

	_, err = Reopen(runs, id, Options{})
	assert.ErrorContains(t, err, "still going in another process")
	_, err = Reopen(runs, id[1:], Options{})
	assert.ErrorContains(t, err, "the nearest is "+id)
}

func TestRefusesWhatItCannotReadAndLeavesItAlone(t *testing.T) {
	runs, id, data := sample(t, Options{})
	path := filepath.Join(runs, id, FileName)
	for text, want := range map[string]string{
		"":        "is empty",
		"hello\n": ":1 is not a line of a run record",
		strings.Replace(string(data), `"version":2`, `"version":99`, 1):  "version 99",
		strings.Replace(string(data), `{"type":"usage"`, `{"type":"`, 1): ":3 is not a line",
		string(data[bytes.IndexByte(data, '\n')+1:]):                     "does not begin with a session_started",
	} {
		require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
		_, err := Reopen(runs, id, Options{})
		assert.ErrorContains(t, err, want)
		after, err := os.ReadFile(path)
		require.NoError(t, err)
		assert.Equal(t, text, string(after))
	}
}
