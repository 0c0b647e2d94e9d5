package toolschema_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/gg/internal/base/fuzztest"
	"example.com/gg/internal/language/toolschema"
)

func FuzzBuild(f *testing.F) {
	var examples []string
	for _, property := range properties {
		examples = append(examples, withProperty(property[0]))
	}
	fuzztest.Seed(f, examples, "get-sum")
	f.Fuzz(func(t *testing.T, schema, name string) {
		given := tool(name, schema, schema)
		given.Description = name + schema
		for _, naming := range []toolschema.Naming{snake, flat} {
			require.Len(t, build(t, naming, given).Functions, 1)
		}
	})
}
