package protect

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

// A setting that git reads and parse does not could be planted unseen.
func TestSettingsAreReadAsGitReadsThem(t *testing.T) {
	file := t.TempDir() + "/config"
	piece := rapid.SampledFrom([]string{
		"[core]", "[User]", `[remote "A.b"]`, `[a "x\"]\y"]`, "[a.B]", "\n", "\n", "\n", "\r\n", "name = ", "name=x", "Pager", " ", `"`, `\`, "\\\n", `\"`, `\n`, "#", ";",
	})
	rapid.Check(t, func(t *rapid.T) {
		text := "[s]k=" + strings.Join(rapid.SliceOfN(piece, 1, 12).Draw(t, "pieces"), "")
		settings, ok := parse(text)
		if !ok {
			t.Skip()
		}
		require.NoError(t, os.WriteFile(file, []byte(text), 0o600))
		listed, err := exec.Command("git", "config", "--file", file, "--list", "-z").Output()
		require.NoError(t, err)
		var gits []setting
		var written string
		for entry := range strings.SplitSeq(strings.TrimSuffix(string(listed), "\x00"), "\x00") {
			key, value, valued := strings.Cut(entry, "\n")
			if !valued {
				value = "true"
			}
			gits, written = append(gits, setting{key, value}), written+setting{key, value}.String()
		}
		require.Equal(t, gits, settings)
		again, _ := parse(written)
		require.Equal(t, gits, again)
	})
}
