package agent_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/agent"
	"example.com/gg/internal/config"
	"example.com/gg/internal/model/modeltest"
	"example.com/gg/internal/record"
)

func withKey(t *testing.T, name string) modeltest.Step {
	return modeltest.Step{Programs: []string{strings.ReplaceAll(program(t, name), "KEY", dummyKey)}}
}

func TestRedactionChangesNothingThatIsResumedOrReplayed(t *testing.T) {
	tr := newTrial(t, withKey(t, "keep the key"), withKey(t, "say the key"), submit(t, "use the key"), submit(t, "finish"))
	wroteItsOwnText := func() {
		for _, name := range []string{"program.txt", "module.txt", "summary.txt"} {
			written, err := os.ReadFile(filepath.Join(tr.workspace, name))
			require.NoError(t, err)
			assert.Equal(t, dummyKey, string(written), name)
		}
		assert.NotContains(t, tr.record(), dummyKey)
	}
	tr.config.MaxTurns = 1
	tr.run(record.Exhausted)

	t.Setenv("OPENAI_API_KEY", "sk-another-0123456789")
	_, err := agent.Resume(t.Context(), tr.summary.Run, func(*string, *config.Config) error { return nil }, tr.options())
	require.ErrorIs(t, err, record.ErrKeyMissing)
	t.Setenv(record.FormerKeys, dummyKey)
	tr.config.MaxTurns = 3
	tr.resume(record.Completed)
	wroteItsOwnText()

	tr.workspace, tr.config.Model.Name = t.TempDir(), "replay/"+filepath.Join(tr.runs, tr.summary.Run)
	tr.run(record.Completed)
	wroteItsOwnText()
	t.Setenv(record.FormerKeys, "")
	_, err = agent.New(t.Context(), "The task.", tr.workspace, tr.config, tr.options())
	assert.ErrorContains(t, err, record.ErrKeyMissing.Error())
}

func TestNoStartOfAKeyIsLeftWhereACallIsShortened(t *testing.T) {
	tr := newTrial(t, withKey(t, "pass the key"), submit(t, "finish"))
	tr.run(record.Completed)
	assert.Len(t, heard[record.Shell](tr), 2)
	assert.NotContains(t, tr.record(), dummyKey[:8])
}

func TestAKeyThatTheSettingsNameIsStruckOutFromTheFirstLine(t *testing.T) {
	const own = "sk-own-0123456789"
	tr := newTrial(t, modeltest.Step{Status: 401})
	t.Setenv("OWN_KEY", own)
	tr.config.Model.APIKeyEnv, tr.config.Description = "OWN_KEY", own
	tr.run(record.AuthError)
	assert.Contains(t, tr.record(), "[redacted]")
	assert.NotContains(t, tr.record(), own)
}
