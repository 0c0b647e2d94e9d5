package runs

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/record"
)

func TestALookThatRunsOutOfTimeGoesOnNextTime(t *testing.T) {
	folder := t.TempDir()
	turn := `{"type":"turn_outcome","message":"` + strings.Repeat("x", 9000) + "\"}\n"
	text := `{"type":"session_started","version":1}` + "\n" + strings.Repeat(turn, 100)
	require.NoError(t, os.WriteFile(filepath.Join(folder, record.FileName), []byte(text), 0o600))
	file, err := os.Open(filepath.Join(folder, record.FileName))
	require.NoError(t, err)
	defer file.Close()

	glances := followers[*facts]{fresh: newFacts}
	glances.held.Size = 1
	var seen overview
	looks := 0
	for ; looks == 0 || seen.State == reading && looks < 200; looks++ {
		glances.look(file, time.Time{}, func(f *facts, p progress) { seen = f.overview(p) })
	}
	assert.Greater(t, looks, 10)
	assert.Equal(t, interrupted, seen.State)
	assert.Equal(t, 100, seen.Turns)
}
