package shell_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestOnlyWhatACommandWantedIsOffered(t *testing.T) {
	m := newMachine(t)
	m.person("mkdir ~/made ~/sealed; touch ~/sealed/config")
	m.options.Confinement.Protected = []string{m.home + "/sealed/config"}
	var asked []string
	m.options.AskPath = func(_ context.Context, _, path string, write bool) (bool, error) {
		asked = append(asked, fmt.Sprint(strings.TrimPrefix(path, m.home), " ", write))
		return false, nil
	}
	for _, command := range []string{"cat %s/private/absent", "cat %s/sealed/config", "touch %s/sealed/new", "cat %s/private/key", "touch %s/made/new"} {
		m.fails(fmt.Sprintf(command, m.home))
	}
	assert.Equal(t, []string{"/private/key false", "/made true"}, asked)
}
