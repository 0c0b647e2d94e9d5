package record

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/model"
)

func TestSecretsLeaveTheRecordAndComeBack(t *testing.T) {
	secrets := []string{"no-key-required", "no-key-required-at-all", `quoted"<&>\-0123456789`}
	// The last lines look like the mark, the note and, once a line break is escaped, a secret.
	text := strings.Join(secrets, " ") + secrets[0] + "\n[redacted]\n" + `,"struck":[]}` + "\no-key-required"
	message := model.Message{Role: model.Assistant, Text: text, Calls: []model.Call{model.Submit("1", secrets[2])}}
	runs := t.TempDir()
	w, err := Create(runs, "root", SessionStarted{Task: text}, Options{Secrets: secrets})
	require.NoError(t, err)
	id, saved := w.Message("root", message), text
	j := w.Journal("root")
	j.Bind("saved", &saved)
	require.NoError(t, j.Commit())
	loaded, _ := w.Load(id)
	assert.Equal(t, message, loaded)
	require.NoError(t, w.Close())

	data, err := os.ReadFile(filepath.Join(w.Dir(), FileName))
	require.NoError(t, err)
	assert.NotRegexp(t, `[^\\]no-key-required|at-all|-0123456789`, string(data))
	_, err = Scan(bytes.NewReader(data), FileName, func(line Line) {
		if start, ok := line.Event.(SessionStarted); ok {
			assert.True(t, strings.HasPrefix(start.Task, "[redacted] [redacted] [redacted][redacted]\n"), start.Task)
		}
	})
	require.NoError(t, err)

	_, err = Reopen(runs, w.ID(), Options{Secrets: []string{secrets[0], secrets[1], "another-key-altogether"}})
	require.ErrorIs(t, err, ErrKeyMissing)
	w, err = Reopen(runs, w.ID(), Options{Secrets: secrets})
	require.NoError(t, err)
	defer w.Close()
	var restored string
	w.Journal("root").Bind("saved", &restored)
	loaded, _ = w.Load(id)
	assert.Equal(t, []any{text, text, message}, []any{w.Past.Start.Task, restored, loaded})
}

func TestAKeyGoesBackOnlyIntoTheLineThatItLeft(t *testing.T) {
	const secret = "sk-0123456789abcdef"
	r := newRedactor([]string{secret})
	line, err := Encode("root", time.Now(), Reply{Turn: 1, Programs: []string{"keep('" + secret + "')"}})
	require.NoError(t, err)
	struck := strings.TrimSpace(string(r.strike(line)))
	var spaced bytes.Buffer
	require.NoError(t, json.Indent(&spaced, []byte(struck), "", ""))
	for _, edited := range []string{
		strings.Replace(struck, "keep", "send", 1), strings.Replace(struck, `"at":[`, `"at":[-1,`, 1),
		strings.Replace(struck, `"at":[`, `"at":[99`, 1), spaced.String(),
	} {
		line, err := r.decode([]byte(edited))
		require.NoError(t, err)
		assert.True(t, line.Redacted, edited)
		assert.Contains(t, line.Event.(Reply).Programs[0], "('[redacted]')")
	}
}

func TestRedactNeedsOnlyItsReachOfAText(t *testing.T) {
	secret := strings.Repeat("sk-long-", 30)
	w, err := Create(t.TempDir(), "root", SessionStarted{}, Options{Secrets: []string{secret}})
	require.NoError(t, err)
	defer w.Close()
	const n = 95
	for lead := range n {
		text := strings.Repeat("x", lead) + strings.Repeat(secret, 50)
		require.Less(t, w.Reach(n), len(text))
		assert.Equal(t, w.Redact(text)[:n], w.Redact(text[:w.Reach(n)])[:n])
	}
}
