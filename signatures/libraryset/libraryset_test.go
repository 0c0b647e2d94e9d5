package libraryset

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/language/catalogue"
)

func read(t *testing.T, text string) ([]catalogue.LibraryGroup, error) {
	file := filepath.Join(t.TempDir(), "libraries.txt")
	require.NoError(t, os.WriteFile(file, []byte(text), 0o644))
	return Read(file)
}

func TestNamesAreGroupedUnderTheirHeadings(t *testing.T) {
	groups, err := read(t, "# The set.\n\n[Text and data]\r\na b\r\nc\n[Maths]\nd")
	require.NoError(t, err)
	assert.Equal(t, []catalogue.LibraryGroup{
		{Heading: "Text and data", Names: []string{"a", "b", "c"}}, {Heading: "Maths", Names: []string{"d"}},
	}, groups)
}

func TestANameNeedsAHeading(t *testing.T) {
	_, err := read(t, "a\n")
	assert.ErrorContains(t, err, "a stands under no [Heading] line")
}
