// Package apierrortest checks an operation's failure in tests.
package apierrortest

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/operation/apierror"
)

// Fails requires an *apierror.Error of that code whose message holds every phrase, and no path of the test's files.
func Fails(t *testing.T, err error, code apierror.Code, phrases ...string) {
	t.Helper()
	var failure *apierror.Error
	require.ErrorAs(t, err, &failure)
	assert.Equal(t, code, failure.Code, failure.Message)
	assert.NotContains(t, failure.Message, os.TempDir())
	for _, phrase := range phrases {
		assert.Contains(t, failure.Message, phrase)
	}
}
