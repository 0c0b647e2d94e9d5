package programs_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/base/journal"
	"example.com/gg/internal/base/journal/journaltest"
	"example.com/gg/internal/config"
	"example.com/gg/internal/operation/apierror"
	"example.com/gg/internal/operation/apierror/apierrortest"
	"example.com/gg/internal/sdk/programs"
)

func TestTheLibraryKeepsTheNewestAcrossAResume(t *testing.T) {
	var disk journaltest.Disk
	j, settings := disk.Open(), config.Programs{Keep: 2, IDLength: 4}
	library := programs.New(j, settings)
	library.Save(programs.Entry{ID: "a", Source: "gone"})
	library.Save(programs.Entry{ID: "b", Turn: 1, Source: "é\nb\n"})
	library.Save(programs.Entry{ID: "c", Turn: 2, Source: "c", Error: "it broke"})
	require.NoError(t, j.Commit())

	library = programs.New(disk.Open(), settings)
	history, err := library.History(t.Context())
	require.NoError(t, err)
	assert.Equal(t, []programs.HistoryEntry{
		{ID: "b", Turn: 1, Lines: 2, Chars: 4, OK: true}, {ID: "c", Turn: 2, Lines: 1, Chars: 1, Error: new("it broke")},
	}, history)
	source, err := library.Get(t.Context(), "b")
	require.NoError(t, err)
	assert.Equal(t, "é\nb\n", source)
	_, err = library.Get(t.Context(), "a")
	apierrortest.Fails(t, err, apierror.NotFound, "holds b, c")
}

func TestNoIDComesTwiceEvenAcrossResumes(t *testing.T) {
	var disk journaltest.Disk
	seen := map[string]bool{}
	for {
		j := disk.Open()
		library := programs.New(j, config.Programs{Keep: 1, IDLength: 2})
		for range 100 {
			id, err := library.NewID()
			if err != nil {
				assert.ErrorContains(t, err, "idLength")
				assert.Greater(t, len(seen), 200)
				return
			}
			require.Regexp(t, `^[0-9a-z]{2}$`, id)
			require.False(t, seen[id])
			seen[id] = true
		}
		require.NoError(t, j.Commit())
	}
}

func TestAProgramAsksForOneRerun(t *testing.T) {
	library := programs.New(&journal.Journal{}, config.Programs{})
	apierrortest.Fails(t, library.Rerun(t.Context(), " \n"), apierror.InvalidArgument)
	require.NoError(t, library.Rerun(t.Context(), "first"))
	apierrortest.Fails(t, library.Rerun(t.Context(), "second"), apierror.Refused)
	source, _ := library.TakeRerun()
	assert.Equal(t, "first", source)
	_, asked := library.TakeRerun()
	assert.False(t, asked)
}
