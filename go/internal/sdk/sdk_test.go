package sdk

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/operation"
)

func TestEachOperationHasOneMethodThatTakesItsArguments(t *testing.T) {
	for _, row := range operation.Imports() {
		require.True(t, MethodOf(row).IsValid(), "%s has no method", row.ID)
		assert.Len(t, MethodOf(row).Params(), len(row.Arguments), row.ID)
	}
}
