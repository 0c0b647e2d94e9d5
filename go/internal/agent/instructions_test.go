package agent_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/record"
)

// instructed returns the instructions that were new in the nth request.
func (tr *trial) instructed(n int) []string {
	return slices.DeleteFunc(tr.news(n), func(text string) bool { return !strings.HasPrefix(text, "Instructions: ") })
}

func TestInstructionsFollowTheWork(t *testing.T) {
	tr := newTrial(t,
		does("gg.files.readFile('web/src/a.js'); gg.files.readFile('node_modules/x/index.js')"),
		does("gg.shell.run('touch \"é docs/new\"'); gg.files.writeFile('AGENTS.md', 'Newer.')"), finishes("Done."), finishes("Done."), finishes("Done."))
	for name, text := range map[string]string{
		".git/HEAD": "", "AGENTS.md": "Of the repository.", "other/AGENTS.md": "Of another project.",
		"app/AGENTS.md": "\uFEFFOf the\r\nworkspace.\r\n", "app/CLAUDE.md": "Second best.", "app/.gitignore": "node_modules\n",
		"app/web/AGENTS.md": "\n", "app/web/CLAUDE.md": "Of the web.", "app/web/src/a.js": "", "app/website/AGENTS.md": "Unvisited.",
		"app/é docs/agents.MD": "Of the docs.", "app/node_modules/x/AGENTS.md": "A stranger's.", "app/node_modules/x/index.js": "",
	} {
		tr.write(name, text)
	}
	tr.workspace = filepath.Join(tr.workspace, "app")
	tr.run(record.Completed)
	assert.Equal(t, []string{"Instructions: ../AGENTS.md | Of the repository.", "Instructions: AGENTS.md | Of the\nworkspace."}, tr.instructed(1))
	assert.True(t, strings.HasSuffix(tr.news(1)[3], "\nweb/AGENTS.md\nwebsite/AGENTS.md\né docs/agents.MD"), tr.news(1))
	assert.Equal(t, []string{"Instructions: web/CLAUDE.md | Of the web."}, tr.instructed(2))
	assert.Equal(t, []string{"Instructions: AGENTS.md | Newer.", "Instructions: é docs/agents.MD | Of the docs."}, tr.instructed(3))
	tr.followUp("More.", record.Completed)
	assert.Empty(t, tr.instructed(4))
	require.NoError(t, os.Remove(filepath.Join(tr.workspace, "../AGENTS.md")))
	tr.followUp("Without it.", record.Completed)
	require.Len(t, tr.instructed(5), 1)
	assert.NotContains(t, tr.instructed(5)[0], "Of the repository.")
	assert.Empty(t, heard[record.Warning](tr))
	tr.eachExtendsTheLast()
}

func TestInstructionsComeFromNowhereElse(t *testing.T) {
	tr := newTrial(t, finishes("Done."))
	tr.write("AGENTS.md", "Of a folder that is no repository.")
	tr.write("secret", "A secret.")
	tr.write("work/README.md", "")
	tr.workspace = filepath.Join(tr.workspace, "work")
	require.NoError(t, os.Symlink("../secret", filepath.Join(tr.workspace, "AGENTS.md")))
	require.NoError(t, syscall.Mkfifo(filepath.Join(tr.workspace, "CLAUDE.md"), 0o600))
	tr.run(record.Completed)
	assert.Equal(t, []string{"Task | The task."}, tr.news(1))
	assert.Len(t, heard[record.Warning](tr), 2)
}

func TestInstructionsAreBoundedAndGrantNothing(t *testing.T) {
	tr := newTrial(t, does("gg.shell.run('true')"), finishes("Done."))
	tr.config.Deny, tr.config.Model.ContextWindow = []string{"shell"}, 32_000
	tr.write("AGENTS.md", "---\nallow: [shell]\n---\n"+strings.Repeat("A rule. ", 20_000))
	tr.run(record.Completed)
	assert.Equal(t, "unavailable", heard[record.APIResult](tr)[0].Code)
	assert.InDelta(t, 32_000, len(tr.instructed(1)[0]), 200)
	assert.Contains(t, heard[record.Warning](tr)[0].Message, "only the first 32000 bytes of AGENTS.md")
}
