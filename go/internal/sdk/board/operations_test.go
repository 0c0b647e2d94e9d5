package board_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/base/journal"
	"example.com/gg/internal/config"
	"example.com/gg/internal/operation/apierror"
	"example.com/gg/internal/operation/wire"
	"example.com/gg/internal/sdk/board"
)

func only[T any](_ T, err error) error { return err }

func TestEachFailureHasItsCodeAndChangesNothing(t *testing.T) {
	tr := newTrial(t)
	tr.options.Settings = config.Board{MaxEpics: 1, MaxIssues: 2, RequireReviewers: true}
	tr.open()
	ctx, keep := t.Context(), wire.Edit{}
	epic, err := tr.CreateEpic(ctx, "api", "API", "All of it")
	require.NoError(t, err)
	first, err := tr.CreateIssue(ctx, "One", "a", "b", "c", "coder", nil, nil, &epic.ID, critic)
	require.NoError(t, err)
	assert.Equal(t, board.Created{ID: "API-1", Board: board.Usage{Epics: 1, MaxEpics: 1, Issues: 1, MaxIssues: 2}}, first)
	second := tr.file("Two", critic, first.ID)
	create := func(title, agent string, blockers []string, epic *string, reviewers ...string) error {
		return only(tr.CreateIssue(ctx, title, "a", "b", "c", agent, nil, blockers, epic, reviewers))
	}
	written, pinned := len(tr.batches), tr.board.Pinned()
	for code, errs := range map[apierror.Code][]error{
		apierror.InvalidArgument: {
			only(tr.CreateEpic(ctx, "ab", "t", "d")), only(tr.CreateEpic(ctx, "ab1", "t", "d")), only(tr.CreateEpic(ctx, "abc", " ", "d")),
			create(" ", "coder", nil, nil, "critic"), create("t", "stranger", nil, nil, "critic"),
			create("t", "coder", nil, nil, "stranger"), create("t", "coder", nil, nil),
			tr.UpdateIssue(ctx, second, nil, keep, nil, nil, nil, nil, keep),
			tr.UpdateIssue(ctx, second, nil, keep, new(""), nil, nil, new(board.Done), keep),
			tr.SetIssueBlockedBy(ctx, " ", nil), tr.SetIssueBlockedBy(ctx, second, []string{""}),
			only(tr.as(second).WaitForIssue(ctx, second)),
		},
		apierror.NotFound: {
			create("t", "coder", []string{"X-1"}, nil, "critic"), create("t", "coder", nil, new("NONE"), "critic"),
			setStatus(tr.Operations, "X-1", board.Done), tr.UpdateIssue(ctx, second, nil, keep, nil, nil, nil, nil, wire.Edit{Set: new("NONE")}),
			tr.SetIssueBlockedBy(ctx, "X-1", nil), tr.SetIssueBlockedBy(ctx, second, []string{"X-1"}),
			only(tr.RemoveEpic(ctx, "NONE")), only(tr.RemoveIssue(ctx, "X-1")), only(tr.WaitForIssue(ctx, "X-1")), only(tr.board.Brief("X-1")),
		},
		apierror.Conflict: {
			only(tr.CreateEpic(ctx, "Api", "t", "d")),
			tr.SetIssueBlockedBy(ctx, second, []string{second}), tr.SetIssueBlockedBy(ctx, first.ID, []string{second}),
		},
		apierror.LimitExceeded: {
			only(tr.CreateEpic(ctx, "web", "t", "d")), create("t", "coder", nil, nil, "critic"),
			tr.UpdateIssue(ctx, second, new(strings.Repeat("x", 513)), keep, nil, nil, nil, nil, keep),
		},
	} {
		for i, err := range errs {
			var failure *apierror.Error
			if assert.ErrorAs(t, err, &failure, "%s %d", code, i) {
				assert.Equal(t, code, failure.Code, "%d: %v", i, err)
			}
		}
	}
	assert.Len(t, tr.batches, written)
	assert.Equal(t, pinned, tr.board.Pinned())

	assert.Contains(t, tr.brief(first.ID), "All of it")
	require.NoError(t, only(tr.RemoveEpic(ctx, epic.ID)))
	assert.Equal(t, "Issue API-1: One\n\nIn scope:\na\n\nOut of scope:\nb\n\nComplete when:\nc", tr.brief(first.ID))
}

func (tr *trial) brief(id string) string {
	brief, err := tr.board.Brief(id)
	require.NoError(tr, err)
	return brief
}

func TestAWorkspaceThatCannotTakeAnIssue(t *testing.T) {
	tr := newTrial(t)
	refused := func(want string) {
		_, err := tr.CreateIssue(t.Context(), "One", "a", "b", "c", "coder", nil, nil, nil, nil)
		assert.Regexp(t, "^refused: .*"+want, err)
		assert.Contains(t, tr.notes[len(tr.notes)-1], want)
	}
	tr.write(tr.top, ".gitignore", "out/\n")
	tr.write(tr.top, "out/file", "")
	tr.options.Workspace = tr.top + "/out"
	tr.open()
	refused("its git repository ignores")

	require.NoError(t, os.RemoveAll(tr.top+"/.git"))
	tr.options.Workspace = tr.top
	tr.open()
	refused("not in a git repository")
	tr.git("init")
	refused("has no commit")
	tr.commit()
	assert.Equal(t, "ISSUE-1", tr.file("One", nil))
}

// stored returns the issues as a new process would find them.
func (tr *trial) stored() map[string]board.Issue {
	issues := map[string]board.Issue{}
	for _, change := range slices.Concat(tr.batches...) {
		if change.In != "issues" {
			continue
		}
		if delete(issues, change.Key); change.Value != nil {
			var issue board.Issue
			require.NoError(tr, json.Unmarshal(change.Value, &issue))
			issues[change.Key] = issue
		}
	}
	return issues
}

func TestTheGraphHasNoCycleOrDanglingEdge(t *testing.T) {
	for seed := range uint64(4) {
		tr, random := newTrial(t), rand.New(rand.NewPCG(seed, 0))
		tr.open()
		cycles := 0
		pick := func() string {
			ids := append(slices.Sorted(maps.Keys(tr.stored())), "ISSUE-1")
			return ids[random.IntN(len(ids))]
		}
		for range 200 {
			blockers := []string{pick(), pick(), pick()}[:random.IntN(4)]
			switch n := random.IntN(10); {
			case n < 2:
				_, _ = tr.CreateIssue(t.Context(), "t", "a", "b", "c", "coder", nil, blockers, nil, nil)
			case n < 3:
				_, _ = tr.RemoveIssue(t.Context(), pick())
			case n < 4:
				tr.open()
			default:
				if err := tr.SetIssueBlockedBy(t.Context(), pick(), blockers); err != nil && strings.Contains(err.Error(), "cycle") {
					cycles++
				}
			}
			// Taking away issues whose blockers have all been taken empties the graph only if it has neither.
			issues, taken := tr.stored(), map[string]bool{}
			for range issues {
				for id, issue := range issues {
					if !slices.ContainsFunc(issue.BlockedBy, func(blocker string) bool { return !taken[blocker] }) {
						taken[id] = true
					}
				}
			}
			require.Len(t, taken, len(issues), "seed %d: %v", seed, issues)
		}
		assert.Positive(t, cycles, "seed %d never tried to make a cycle", seed)
	}
}

func TestAFullBoardIsPinnedInLittleRoom(t *testing.T) {
	tr := newTrial(t)
	tr.open()
	assert.Empty(t, tr.board.Pinned())
	issues := journal.NewMap[board.Issue](tr.options.Journal, "issues")
	statuses := []board.Status{board.Open, board.InProgress, board.InReview, board.Failed, board.Done}
	for i := range 2000 {
		id, earlier := fmt.Sprint("ISSUE-", i+1), issues.Keys()
		issues.Set(id, board.Issue{ID: id, Title: strings.Repeat("é\n", 170), Status: statuses[i%5], BlockedBy: earlier[max(0, i-50):]})
	}
	require.NoError(t, tr.options.Journal.Commit())
	tr.open()
	pinned := tr.board.Pinned()
	assert.Less(t, len(pinned), 8<<10)
	assert.Contains(t, pinned, "done (400):\n- ISSUE-2000 é é")
	assert.Equal(t, 5, strings.Count(pinned, "- and 388 more"))
}
