package gates_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/gates"
	"example.com/gg/internal/model"
	"example.com/gg/internal/model/known"
)

var (
	// modelConstant finds a name in an SDK, after its comment.
	modelConstant = regexp.MustCompile(`((?:\t//.*\n)*)\t\w+ +(?:Model|ChatModel|AllModels|ResponsesModel) += "([^"]+)"`)
	hostedName    = regexp.MustCompile(`\b(?:openai|anthropic)/((?:gpt-|claude-|o\d)[\w.-]*\w|o\d\b)`)
)

// inService says of each model in the pinned SDKs whether they list it with no end in sight.
func inService(t *testing.T) map[string]bool {
	models := map[string]bool{}
	for _, path := range strings.Fields(gates.Read(t, "vendor_sdks.sources")) {
		for _, match := range modelConstant.FindAllStringSubmatch(gates.Read(t, filepath.Join("..", path)), -1) {
			current, seen := models[match[2]]
			models[match[2]] = (current || !seen) && !strings.Contains(match[1], "Deprecated:")
		}
	}
	return models
}

func unfit(text string, current map[string]bool) (names []string) {
	for _, match := range hostedName.FindAllStringSubmatch(text, -1) {
		if _, listed := known.Lookup(model.Settings{Name: match[0]}); !current[match[1]] || !listed {
			names = append(names, match[0])
		}
	}
	return names
}

func TestTheManualAndTheExamplesNameOnlyModelsInService(t *testing.T) {
	current, named := inService(t), 0
	retired := []string{"openai/gpt-5", "anthropic/claude-opus-4-5", "anthropic/claude-sonnet-4-5", "openai/o1"}
	require.Equal(t, retired, unfit(strings.Join(retired, ", "), current))
	for _, top := range []string{"README.md", "docs", "examples", "studies"} {
		require.NoError(t, filepath.WalkDir(filepath.Join("..", top), func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || slices.Contains([]string{".png", ".gz"}, filepath.Ext(path)) {
				return err
			}
			text, err := os.ReadFile(path)
			named += len(hostedName.FindAll(text, -1))
			assert.Empty(t, unfit(string(text), current), "%s names a model that is retired or unknown", path)
			return err
		}))
	}
	assert.Positive(t, named)
}
