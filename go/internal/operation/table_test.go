package operation

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestArgumentsAreNamedAsInTheWIT(t *testing.T) {
	data, err := os.ReadFile("../../../wit/gg-sandbox.wit")
	require.NoError(t, err)
	wit := strings.NewReplacer("-", "_", "%", "").Replace(string(data))
	for _, row := range Imports() {
		function := regexp.MustCompile(`(?s)interface ` + row.Module() + ` \{.*?\n  ` + row.Key() + `: func\((.*?)\)`).FindStringSubmatch(wit)
		require.NotNil(t, function, row.ID)
		var names []string
		for _, parameter := range regexp.MustCompile(`(\w+):`).FindAllStringSubmatch(function[1], -1) {
			names = append(names, parameter[1])
		}
		assert.Equal(t, strings.Join(names, " "), row.Arguments, row.ID)
	}
}
