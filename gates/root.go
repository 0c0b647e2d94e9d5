package gates

import (
	"context"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/gg/internal/base/journal"
	"example.com/gg/internal/config"
	"example.com/gg/internal/sandbox"
	"example.com/gg/internal/sdk/board"
	"example.com/gg/internal/sdk/delegation"
)

// joinRun makes a sandbox's agent the root of a run without models. Its roster is builder, critic and tester, and its one
// exit, if its grants have one, is verify. Nobody works on the board's issues. A child ends at once with its brief as its
// summary: as completed, or with what follows "status:" in a brief that starts so.
func joinRun(t *testing.T, box *sandbox.Sandbox, workspace string) {
	const id = "root"
	roster := []string{"builder", "critic", "tester"}
	issues := board.New(board.Options{
		Settings: config.Default().Board, Journal: &journal.Journal{}, Workspace: workspace, Dir: t.TempDir(), Run: "gates",
		Changed: func(board.Issue, string) {}, Fault: func(err error) { t.Error(err) },
	})
	var tree *delegation.Tree
	seated := make(chan struct{})
	tree = delegation.NewTree(t.Context(), &journal.Journal{}, 2, func(ctx context.Context, child delegation.Member) *delegation.Ended {
		if child.ID == id { // it holds the root's slot while the test runs the root's programs
			close(seated)
			<-ctx.Done()
			return nil
		}
		brief := tree.Inbox(child.ID, 0)[0]
		status, given := strings.CutPrefix(brief, "status:")
		if !given {
			status = "completed"
		}
		return &delegation.Ended{Status: status, Summary: brief}
	})
	go func() { _, _ = tree.Hire(t.Context(), delegation.Member{ID: id}, "") }()
	<-seated
	t.Cleanup(func() { tree.Settle() })

	own := &journal.Journal{}
	box.Bind(issues.For(own, board.Caller{ID: id, Roster: roster}), delegation.New(own, tree, delegation.Caller{
		Member: delegation.Member{ID: id, Profile: config.DefaultProfile}, MaxDepth: 1, Roster: roster, Exits: []string{"verify"},
		Model: func(profile string) string { return profile + "-model" }, IssueBrief: issues.Brief,
	}))
}

// Repository returns a workspace in which issues can be filed: a git repository with one empty commit.
func Repository(t *testing.T) string {
	dir := t.TempDir()
	for _, arguments := range []string{"init", "-c user.name=gg -c user.email=gg@example.com commit --allow-empty --message=Start"} {
		git := exec.CommandContext(t.Context(), "git", strings.Fields(arguments)...)
		git.Dir, git.Env = dir, []string{"PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1"}
		output, err := git.CombinedOutput()
		require.NoError(t, err, "%s", output)
	}
	return dir
}
