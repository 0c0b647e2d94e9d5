package lint

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Gazelle would show a new package to every layer, and so let it be imported from below.
func TestEachGoPackageHasItsLayersVisibility(t *testing.T) {
	layerOf := regexp.MustCompile(`.*/go/internal/(\w+)/`)
	for _, path := range sources(t, `^/go/internal/.+/BUILD\.bazel$`) {
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		if text := string(data); strings.Contains(text, "go_library(") {
			want := `package(default_visibility = ["//go/internal:from_` + layerOf.FindStringSubmatch(path)[1] + `"])`
			assert.True(t, strings.Contains(text, want), "%s lacks %s", path, want)
			assert.False(t, strings.Contains(text, "__subpackages__"), "%s has a visibility of its own", path)
		}
	}
}
