package window

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/base/journal"
	"example.com/gg/internal/operation/apierror"
	"example.com/gg/internal/operation/apierror/apierrortest"
	"example.com/gg/internal/sdk/views"
)

func TestTheArchiveGivesAllThatItWasGiven(t *testing.T) {
	j := &journal.Journal{}
	w, err := Open(j, views.New(nil, views.Options{}), Options{Size: 1000})
	require.NoError(t, err)
	c := NewContext(j, w, nil)
	c.Turn = 3
	body := strings.Repeat("hay ", 5000) + "Needle" + strings.Repeat(" hay", 5000)
	for range 20 {
		w.Say(Notice, 1, "Notice", body)
	}
	w.Say(Notice, 2, "Notice", "needle")
	w.Say(Notice, 2, "Notice", strings.Repeat("x", maxArchiveBytes))
	_, err = c.ArchiveThread(t.Context(), []TurnSpan{{1, 1}})
	require.NoError(t, err)

	_, err = c.ArchiveThread(t.Context(), []TurnSpan{{2, 2}})
	apierrortest.Fails(t, err, apierror.LimitExceeded)
	assert.Len(t, w.Results(2), 2, "a call that fails changes nothing")

	found, err := c.SearchArchive(t.Context(), "NEEDLE")
	require.NoError(t, err)
	require.Len(t, found.Hits, 20)
	assert.EqualValues(t, 20, found.Hits[0].Seq)
	assert.True(t, strings.HasSuffix(found.Hits[0].Text, body))
}
