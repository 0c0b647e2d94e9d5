package catalogue

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/gg/internal/base/fuzztest"
)

func FuzzParse(f *testing.F) {
	example, err := json.Marshal(sound())
	require.NoError(f, err)
	fuzztest.Seed(f, []string{string(example)})
	f.Fuzz(func(t *testing.T, text string) {
		c, err := Parse("toy", []byte(text))
		if err != nil {
			require.ErrorContains(t, err, "the catalogue of toy")
			return
		}
		if c.Validate() != nil {
			return
		}
		for _, function := range c.Functions {
			require.NotNil(t, c.Binding(function.Operation), function.FQN)
		}
		written, err := json.Marshal(c)
		require.NoError(t, err)
		c, err = Parse("toy", written)
		require.NoError(t, err)
		require.NoError(t, c.Validate())
	})
}
