package delegation_test

import (
	"context"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/base/journal"
	"example.com/gg/internal/sdk/delegation"
)

func hand(tree *delegation.Tree, m delegation.Member) *delegation.Delegation {
	return delegation.New(&journal.Journal{}, tree, delegation.Caller{
		Member: m, MaxDepth: 3, Roster: []string{"any"}, Model: func(string) string { return "" },
	})
}

func TestDismissingQueuedAgentsFreesNoSlot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var working, started atomic.Int32
		tree := delegation.NewTree(t.Context(), &journal.Journal{}, 1, func(context.Context, delegation.Member) *delegation.Ended {
			started.Add(1)
			assert.EqualValues(t, 1, working.Add(1))
			defer working.Add(-1)
			time.Sleep(time.Minute)
			return &delegation.Ended{Status: "completed"}
		})
		unwanted, dismiss := context.WithCancel(t.Context())
		for _, id := range []string{"first", "unwanted", "last"} {
			ctx := t.Context()
			if id == "unwanted" {
				ctx = unwanted
			}
			go func() { _, _ = tree.Hire(ctx, delegation.Member{ID: id}, "brief") }() // the members say how each ended
			synctest.Wait()
		}
		dismiss()
		tree.Settle()
		assert.EqualValues(t, 2, started.Load())
		assert.Empty(t, tree.Member("unwanted").Ended.Status)
		assert.Equal(t, "completed", tree.Member("last").Ended.Status)
	})
}

func TestAWaitThatRunsOutOfTimeGetsItsSlotBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var tree *delegation.Tree
		tree = delegation.NewTree(t.Context(), &journal.Journal{}, 1, func(ctx context.Context, m delegation.Member) *delegation.Ended {
			if m.Parent != "" {
				time.Sleep(time.Minute)
				return &delegation.Ended{Status: "timed_out"}
			}
			d := hand(tree, m)
			for range 2 {
				_, err := d.SpawnSubagent(ctx, "any", new("prompt"), nil)
				assert.NoError(t, err)
			}
			began := time.Now()
			brief, cancel := context.WithTimeout(ctx, time.Second)
			defer cancel()
			_, err := d.WaitForSubagents(brief, nil)
			assert.ErrorIs(t, err, context.DeadlineExceeded)
			assert.Equal(t, time.Minute, time.Since(began), "it goes on after the first child, and before the second")

			results, err := d.WaitForSubagents(ctx, nil)
			assert.NoError(t, err)
			status := new(delegation.Status("timed-out"))
			assert.Equal(t, []delegation.Result{{ID: "root.1", Status: status}, {ID: "root.2", Status: status}}, results)
			return &delegation.Ended{Status: "completed"}
		})
		_, err := tree.Hire(t.Context(), delegation.Member{ID: "root"}, "task")
		require.NoError(t, err)
	})
}
