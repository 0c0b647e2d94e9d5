package sdk

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/operation"
)

func TestEachOperationHasOneMethodThatTakesItsArguments(t *testing.T) {
	assert.Len(t, methods, len(operation.Imports()))
	for _, row := range operation.Imports() {
		require.Contains(t, methods, row.ID)
		assert.Len(t, MethodOf(row).Params(), len(strings.Fields(row.Arguments)), row.ID)
	}
}
