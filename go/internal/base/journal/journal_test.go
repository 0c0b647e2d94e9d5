package journal_test

import (
	"encoding/json"
	"maps"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/gg/internal/base/journal"
)

func TestRestoresWhatWasCommitted(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		stored := journal.State{}
		open := func() (*journal.Journal, *journal.Map[int], *[]int) {
			state := journal.State{}
			copier := journal.New(state, func([]journal.Change) error { return nil })
			copier.Adopt(journal.New(stored, nil))
			require.NoError(t, copier.Commit())
			j := journal.New(state, func(batch []journal.Change) error {
				line, err := json.Marshal(batch)
				require.NoError(t, err)
				var read []journal.Change
				require.NoError(t, json.Unmarshal(line, &read))
				stored.Apply(read)
				return nil
			})
			var list []int
			j.Bind("list", &list)
			return j, journal.NewMap[int](j, "map"), &list
		}
		j, m, list := open()
		keys, values, length := m.Keys(), maps.Collect(m.All()), 0
		key := rapid.SampledFrom([]string{"", "a", "b", "é"})
		t.Repeat(map[string]func(*rapid.T){
			"set":    func(t *rapid.T) { m.Set(key.Draw(t, "key"), rapid.Int().Draw(t, "value")) },
			"delete": func(t *rapid.T) { m.Delete(key.Draw(t, "key")) },
			"clear":  func(*rapid.T) { m.Clear() },
			"append": func(*rapid.T) { *list = append(*list, 1) },
			"commit": func(t *rapid.T) {
				require.NoError(t, j.Commit())
				keys, values, length = m.Keys(), maps.Collect(m.All()), len(*list)
			},
			"crash": func(t *rapid.T) {
				j, m, list = open()
				require.Equal(t, append([]string{}, keys...), append([]string{}, m.Keys()...))
				require.Equal(t, values, maps.Collect(m.All()))
				require.Len(t, *list, length)
			},
		})
	})
}

func TestAValueThatCannotBeReadFailsTheNextCommit(t *testing.T) {
	state := journal.State{}
	state.Apply([]journal.Change{{In: "counts", Key: "a", Value: json.RawMessage(`"text"`)}})
	j := journal.New(state, func([]journal.Change) error { return nil })
	journal.NewMap[int](j, "counts")
	require.ErrorContains(t, j.Commit(), "restoring counts")
}
