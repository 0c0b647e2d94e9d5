package shell_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/sdk/shell"
)

func TestCachesLastForOneWorkspace(t *testing.T) {
	m := newMachine(t)
	m.works("echo built >$GOCACHE/object")
	assert.Equal(t, "built\n", m.works("cat $GOCACHE/object"))

	held := m.open()
	m.run(held, "test -e $GOCACHE/object", true)
	m.works("test ! -e $GOCACHE/object")
	held.Close()

	m.options.Confinement.OwnCaches = true
	m.works("test ! -e $GOCACHE/object; touch $GOCACHE/trial")
	m.works("test ! -e $GOCACHE/trial")

	m.options.Confinement.OwnCaches, m.options.Dir = false, m.home+"/private"
	m.works("test ! -e $GOCACHE/object")
}

func TestCachesStartFromTheUsersAndNeverChangeThem(t *testing.T) {
	m := newMachine(t)
	const folders = `$GOCACHE $npm_config_cache/_cacache $PIP_CACHE_DIR $PYTHONUSERBASE/lib ~/go/pkg/mod ~/.cargo/registry`
	const users = `~/.cache/go-build ~/.npm/_cacache ~/.cache/pip ~/.local/lib ~/go/pkg/mod ~/.cargo/registry`
	m.person(`mkdir -p ~/.npm/_logs; echo dummy-secret >~/.npm/_logs/log; for d in ` + users + `; do mkdir -p $d; echo user >$d/old; done`)
	assert.Equal(t, strings.Repeat("user\n", 6), m.works(`for d in `+folders+`; do cat $d/old; echo agent | tee $d/new >$d/old; done; touch ~/go/pkg/sumdb/new`))
	assert.Equal(t, strings.Repeat("agent\n", 12), m.works(`for d in `+folders+`; do cat $d/*; done`))
	assert.Equal(t, strings.Repeat("user\n", 6), m.person(`for d in `+users+`; do cat $d/*; done; test ! -e ~/go/pkg/sumdb`))
	m.fails("cat $npm_config_cache/_logs/log")

	m.options.Confinement.OwnCaches = true
	assert.Equal(t, "user\n", m.works("test ! -e $GOCACHE/old; cat ~/go/pkg/mod/*"))
}

func TestCachesCannotLeadAMountElsewhere(t *testing.T) {
	m := newMachine(t)
	m.works("ln -s /oldroot$HOME/private/made $npm_config_cache/_cacache")
	m.person("mkdir -p ~/.npm/_cacache; touch ~/.npm/_cacache/old")
	m.works("test -e $npm_config_cache/_cacache/old")
	assert.NoDirExists(t, m.home+"/private/made")
}

func TestCachesAreBounded(t *testing.T) {
	m := newMachine(t)
	shell.BoundCaches(t, 5<<20)
	use := func(workspace, command string) {
		m.options.Dir = filepath.Join(m.home, workspace)
		require.NoError(t, os.MkdirAll(m.options.Dir, 0o700))
		m.works(command)
	}
	const fill, has, lacks = "mkdir $GOCACHE/d; head -c 2M /dev/zero >$GOCACHE/d/f; chmod 555 $GOCACHE/d", "test -e $GOCACHE/d/f", "test ! -e $GOCACHE/d/f"
	use("a", fill)
	use("b", fill)
	use("a", has)
	use("c", fill)
	use("a", has)
	use("b", lacks)
	use("c", has)
	slots, err := os.ReadDir(m.home + "/.cache/gg/commands")
	require.NoError(t, err)
	assert.Len(t, slots, 2)
}
