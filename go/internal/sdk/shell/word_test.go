package shell_test

import (
	"os/exec"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/sdk/shell"
)

func TestBashReadsAWordBackAsOneArgument(t *testing.T) {
	for _, text := range []string{"", "plain/é-1.0", "~", "~/x", "a=~/b", "it's", "a b\r\n", "$HOME", "{a,b}", "*", "#"} {
		out, err := exec.Command("bash", "-c", `set -- `+shell.Word(text)+`; printf '%s:%s' $# "$1"`).Output()
		require.NoError(t, err)
		assert.Equal(t, "1:"+text, string(out))
	}
}
