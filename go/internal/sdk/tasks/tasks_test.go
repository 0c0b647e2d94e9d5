package tasks_test

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/base/journal"
	"example.com/gg/internal/base/journal/journaltest"
	"example.com/gg/internal/config"
	"example.com/gg/internal/operation/apierror"
	"example.com/gg/internal/operation/apierror/apierrortest"
	"example.com/gg/internal/operation/wire"
	"example.com/gg/internal/sdk/tasks"
)

func failure[T any](_ T, err error) error { return err }

// chain returns the tasks a, b and c, each blocked by the one before.
func chain(t *testing.T, most int) *tasks.Tasks {
	all := tasks.New(&journal.Journal{}, config.Tasks{MaxTasks: most})
	require.NoError(t, failure(all.AddTask(t.Context(), "a", "First", new("Two\nlines"), nil)))
	require.NoError(t, failure(all.AddTask(t.Context(), "b", "Second", nil, []string{"a", "a"})))
	require.NoError(t, failure(all.AddTask(t.Context(), "c", "Third", nil, []string{"b"})))
	return all
}

func TestEachFailureHasItsCode(t *testing.T) {
	ctx, all := t.Context(), chain(t, 4)
	fails := func(err error, code apierror.Code, phrase string) {
		t.Helper()
		apierrortest.Fails(t, err, code, phrase)
	}
	fails(failure(all.AddTask(ctx, " ", "Title", nil, nil)), apierror.InvalidArgument, "id is blank")
	fails(failure(all.AddTask(ctx, "d", "", nil, nil)), apierror.InvalidArgument, "title is blank")
	fails(failure(all.AddTask(ctx, "a", "Again", nil, nil)), apierror.Conflict, "already")
	fails(failure(all.AddTask(ctx, "d", "Title", nil, []string{"d"})), apierror.Conflict, "itself")
	fails(failure(all.AddTask(ctx, "d", "Title", nil, []string{"z"})), apierror.NotFound, `"z"`)
	fails(failure(all.AddTask(ctx, "d", strings.Repeat("é", 513), nil, nil)), apierror.LimitExceeded, "513 characters")
	fails(failure(chain(t, 3).AddTask(ctx, "d", "Title", nil, nil)), apierror.LimitExceeded, "3 tasks")
	fails(all.UpdateTask(ctx, "a", nil, wire.Edit{}, nil), apierror.InvalidArgument, "nothing to update")
	fails(all.UpdateTask(ctx, "a", new(" "), wire.Edit{}, new(tasks.Done)), apierror.InvalidArgument, "title is blank")
	fails(all.UpdateTask(ctx, "z", new("Title"), wire.Edit{}, nil), apierror.NotFound, `"z"`)
	fails(all.SetBlockedBy(ctx, "z", nil), apierror.NotFound, `"z"`)
	fails(all.SetBlockedBy(ctx, "a", []string{"z"}), apierror.NotFound, `"z"`)
	fails(all.SetBlockedBy(ctx, "a", []string{"c"}), apierror.Conflict, "a, c, b, a")
	fails(all.CompleteTask(ctx, "z"), apierror.NotFound, `"z"`)
	fails(failure(all.RemoveTask(ctx, "z")), apierror.NotFound, `"z"`)
	assert.Equal(t, chain(t, 4).List(), all.List())
}

func TestATaskIsReadyOnceItsBlockersAreDoneOrGone(t *testing.T) {
	ctx, all := t.Context(), chain(t, 9)
	assert.Equal(t, "- a [pending, ready] First\n  Two\n  lines\n- b [pending, blocked by a] Second\n- c [pending, blocked by b] Third", all.Pinned())
	require.NoError(t, all.UpdateTask(ctx, "a", nil, wire.Edit{Clear: &wire.Unit{}}, nil))
	require.NoError(t, all.CompleteTask(ctx, "a"))
	assert.Contains(t, all.Pinned(), "- a [done] First\n- b [pending, ready]")
	usage, err := all.RemoveTask(ctx, "b")
	require.NoError(t, err)
	assert.Equal(t, tasks.Usage{Count: 2, MaxTasks: 9}, usage)
	assert.Contains(t, all.Pinned(), "- c [pending, ready]")
}

// unsortable returns the tasks that are left once all that wait for nothing have been taken away: those behind a cycle or a dangling edge.
func unsortable(left []tasks.Task) []tasks.Task {
	taken := map[string]bool{}
	for range len(left) {
		left = slices.DeleteFunc(left, func(task tasks.Task) bool {
			taken[task.ID] = !slices.ContainsFunc(task.BlockedBy, func(id string) bool { return !taken[id] })
			return taken[task.ID]
		})
	}
	return left
}

func TestRandomCallsKeepTheGraphSoundAndFailuresChangeNothing(t *testing.T) {
	random, ctx, settings := rand.New(rand.NewPCG(5, 25)), t.Context(), config.Tasks{MaxTasks: 8}
	var disk journaltest.Disk
	j := disk.Open()
	all, cycles := tasks.New(j, settings), 0
	id := func() string { return strconv.Itoa(random.IntN(10)) }
	ids := func() []string { return []string{id(), id(), id()}[:random.IntN(4)] }
	for step := range 10_000 {
		before, shown := all.List(), all.Pinned()
		var err error
		switch random.IntN(8) {
		case 0, 1:
			_, err = all.AddTask(ctx, id(), "Title", nil, ids())
		case 2:
			_, err = all.RemoveTask(ctx, id())
		case 3:
			err = all.UpdateTask(ctx, id(), new([]string{"", "Other"}[random.IntN(2)]), wire.Edit{Set: new(id())}, new(tasks.InProgress))
		case 4:
			err = all.CompleteTask(ctx, id())
		default:
			err = all.SetBlockedBy(ctx, id(), ids())
		}
		if err != nil {
			require.Equal(t, before, all.List(), "step %d: %v", step, err)
			require.Equal(t, shown, all.Pinned(), "step %d: %v", step, err)
			cycles += strings.Count(err.Error(), "cycle")
		}
		require.Empty(t, unsortable(all.List()), "step %d", step)
		if step%1000 == 999 {
			require.NoError(t, j.Commit())
			assert.Equal(t, all.Pinned(), tasks.New(disk.Open(), settings).Pinned())
		}
	}
	assert.Greater(t, cycles, 50)
}
