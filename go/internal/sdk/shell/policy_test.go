package shell_test

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/base/disk"
	"example.com/gg/internal/launch"
	"example.com/gg/internal/launch/launchtest"
	"example.com/gg/internal/sdk/shell"
)

// machine is a folder that stands for a person's files: home, with a secret and the workspace in it, and temp.
type machine struct {
	*testing.T
	home    string
	options shell.Options
}

func newMachine(t *testing.T) *machine {
	root, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	m := &machine{T: t, home: root + "/home", options: shell.Options{Dir: root + "/home/my projé", TempDir: root + "/temp"}}
	t.Setenv("HOME", m.home)
	t.Setenv("PATH", "/usr/bin:/bin")
	for _, name := range []string{"XDG_CACHE_HOME", "XDG_CONFIG_HOME", "GOPATH", "GOCACHE", "GOMODCACHE", "CARGO_HOME", "HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY"} {
		t.Setenv(name, "")
	}
	t.Cleanup(func() { assert.NoError(t, disk.RemoveAll(m.home)) })
	m.person(`mkdir -p "$HOME/my projé" ~/private ~/../temp; echo dummy-secret >~/private/key
		git config --global user.name 'Ada "L" B'; git config --global user.email ada@example.com
		git config --global http.extraHeader dummy-secret`)
	return m
}

// person runs a script outside gg.
func (m *machine) person(script string) string {
	m.Helper()
	output, err := exec.Command("/bin/sh", "-ec", script).CombinedOutput()
	require.NoError(m, err, "%s", output)
	return string(output)
}

func (m *machine) run(sh *shell.Shell, command string, succeeds bool) string {
	m.Helper()
	result, err := sh.Shell(m.Context(), command, nil, nil)
	require.NoError(m, err)
	require.NotNil(m, result.ExitCode, result.Output)
	assert.Equal(m, succeeds, *result.ExitCode == 0, "%s\n%s", command, result.Output)
	return result.Output
}

// open returns an agent's shell, which lasts for the test.
func (m *machine) open() *shell.Shell {
	sh := shell.New(m.options)
	m.Cleanup(sh.Close)
	return sh
}

// once runs a command as the only one of an agent.
func (m *machine) once(command string, succeeds bool) string {
	m.Helper()
	sh := shell.New(m.options)
	defer sh.Close()
	return m.run(sh, command, succeeds)
}

func (m *machine) works(command string) string {
	m.Helper()
	return m.once("set -e; "+command, true)
}

func (m *machine) fails(command string) string {
	m.Helper()
	return m.once(command, false)
}

// everywhere are the tests that hold with namespaces and without.
const everywhere = `^Test(ADenial|OtherFailures|Network$|Git|AProgramCannot|Toolchains|NoProcess|Bash|Background|ACommandIsBounded|Results|Timeouts|CachesLast)`

func TestWithoutNamespaces(t *testing.T) {
	output := launchtest.WithoutNamespaces(t, everywhere+"|^TestTemporaryFiles")
	assert.Equal(t, 1, strings.Count(output, "gg: this machine gives commands no namespaces"))
}

func TestAsAnOrdinaryUser(t *testing.T) {
	launchtest.AsOrdinaryUser(t, everywhere+"|^Test(Caches|TheHost|World|AllowedHosts)")
}

func TestADenialNamesTheFlagThatAllowsIt(t *testing.T) {
	m := newMachine(t)
	private := m.home + "/private"
	m.person(`ln -s ../private/key "$HOME/my projé/link"; mkdir "$HOME/a b"`)
	denied := map[string]string{
		"cat ~/private/key":        private + "/key",
		"cat ../private/key":       private + "/key",
		"cat link":                 private + "/key",
		"ls ~/private":             private,
		"echo >~/private/new":      private,
		"mkdir -p ~/private/a/b":   private,
		`echo 2>&1 >"$HOME/a b/c"`: "'" + m.home + "/a b'",
	}
	for command, path := range denied {
		output := m.fails(command)
		assert.Contains(t, output, "--allow-path "+path+",", command)
		assert.NotContains(t, output, "dummy-secret")
		assert.NotContains(t, output, "--allow-network")
	}

	m.options.Confinement.AllowPaths = []string{private + ":ro"}
	assert.Equal(t, "dummy-secret\n", m.works("cat link"))
	assert.Contains(t, m.fails("echo >>link"), "and not write it. The user can allow that with --allow-path "+private+"/key.]")
	for _, wider := range []launch.Confinement{{AllowPaths: []string{private, m.home + "/a b"}}, {Unconfined: true}} {
		m.options.Confinement = wider
		for command := range denied {
			assert.NotContains(t, m.works(command), "[gg")
		}
	}
}

func TestOtherFailuresAreNotBlamedOnThePolicy(t *testing.T) {
	m := newMachine(t)
	assert.NotContains(t, m.fails("echo >script; ./script"), "[gg")
	assert.NotContains(t, m.works(`echo "cat: $HOME/private: Permission denied"`), "[gg")
}

func TestTemporaryFiles(t *testing.T) {
	m := newMachine(t)
	t.Setenv("TMPDIR", filepath.Dir(m.home))
	assert.Contains(t, m.fails("echo >~/../file"), "use $TMPDIR")
	m.works("mktemp; echo >/dev/null; echo >/dev/stderr; head -c1 /dev/urandom")
}

func TestNetwork(t *testing.T) {
	m := newMachine(t)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer listener.Close()
	connect := fmt.Sprintf("bash -c 'echo >/dev/tcp/127.0.0.1/%d'", listener.Addr().(*net.TCPAddr).Port)
	assert.Regexp(t, "--allow-(network|host 127.0.0.1:)", m.fails(connect))
	m.options.Confinement.AllowNetwork = true
	m.works(connect)
	m.fails("cat ~/private/key")
}

func TestGit(t *testing.T) {
	m := newMachine(t)
	m.person(`cd; git init -q main; cd main; mkdir part; touch top part/file; echo '*.o' >.gitignore; git add .; git commit -qm first
		git worktree add -q ../linked; git clone -q . ../outer; cd ../outer
		git -c protocol.file.allow=always submodule -q add ~/main inner`)
	for _, dir := range []string{"main", "main/part", "linked", "linked/part", "outer/inner"} {
		m.options.Dir = filepath.Join(m.home, dir)
		output := m.works("echo more >>new; touch new.o; git add .; git commit -qm second; git log -1 --format='%an %ae %s'; git ls-files '*.o'")
		assert.Equal(t, `Ada "L" B ada@example.com second`+"\n", output, dir)
		assert.NotContains(t, m.works("git config --list"), "dummy-secret")
	}

	m.options.Dir = m.home + "/linked"
	m.fails("cat ~/main/top")
	m.options.Origin = m.home + "/main"
	m.works("cat ~/main/top; git commit --allow-empty -m third")
	m.fails("echo >~/main/top")

	m.options.Confinement.AllowPaths = []string{m.home + "/.gitconfig:ro"}
	assert.Contains(t, m.works("git config --list"), "dummy-secret")
}

func TestAProgramCannotWidenThePolicy(t *testing.T) {
	m := newMachine(t)
	m.person("cd ~/private; git init -q; git commit -q --allow-empty -m first; git worktree add -q ../linked; mkdir bin lib")
	t.Setenv("PATH", m.options.Dir+"/venv/bin:/usr/bin:/bin")
	m.options.Confinement.AllowPaths = []string{m.options.Dir + "/data"}
	for _, plant := range []string{
		"echo gitdir: ~/private/.git >.git",
		"echo gitdir: ~/private/.git/worktrees/linked >.git",
		"ln -s ~/private/.git .git",
		"mkdir -p own/worktrees/w own/objects; touch own/HEAD; echo gitdir: own/worktrees/w >.git; cd own/worktrees/w; " +
			"echo ../../../.git >gitdir; echo ~/private/.git >commondir",
		"ln -s ~/private venv",
		"mkdir -p venv/bin venv/lib; ln -s ~/private venv/share; ln -s ~/private/key venv/bin/tool",
		"ln -s ~/private data",
	} {
		m.works("rm -rf .git own venv data; " + plant)
		m.fails("cat ~/private/key")
		m.fails("cat ~/private/.git/HEAD")
	}
}

func TestAPathSwappedForALinkGrantsNothing(t *testing.T) {
	m := newMachine(t)
	m.options.TempDir = m.options.Dir + "/temp"
	require.NoError(t, os.Mkdir(m.options.TempDir, 0o700))
	sh := m.open()
	m.run(sh, "rm -r temp && ln -s ~/private temp", true)
	result, _ := sh.Shell(t.Context(), "cat ~/private/key /tmp/key $TMPDIR/key", nil, nil)
	assert.NotContains(t, result.Output, "dummy-secret")
}

func TestToolchainsOnPathAreReadAndTheirKeysAreNot(t *testing.T) {
	m := newMachine(t)
	m.person(`cd; mkdir -p bin lib kit/bin kit/lib .local/bin .local/lib .local/share/mail .cargo/bin app/bin app/lib scripts/bin
		echo 'cat ~/app/lib/data' >app/bin/tool; chmod +x app/bin/tool; ln -s ../app/bin/tool bin/tool
		mkdir app/config; touch app/config/database.yml app/lib/data kit/lib/data kit/.env .local/lib/data .local/share/mail/inbox .cargo/credentials.toml .cargo/config.toml scripts/notes`)
	t.Setenv("PATH", strings.ReplaceAll("~:~/bin:~/kit/bin:~/.local/bin:~/.cargo/bin:~/scripts/bin:/:/usr/bin:/bin", "~", m.home))
	m.works("tool; cat ~/kit/lib/data ~/.local/lib/data ~/.cargo/config.toml")
	for _, path := range []string{"private/key", "kit/.env", ".local/share/mail/inbox", ".cargo/credentials.toml", "scripts/notes", "app/config/database.yml"} {
		assert.Contains(t, m.fails("cat ~/"+path), "gg keeps commands out of "+m.home+"/"+path)
	}
	m.fails("touch ~/kit/lib/new")
}

func TestNoProcessOutlivesItsCommand(t *testing.T) {
	// The lock is held for as long as the process that left its session lives.
	const leave = `rm -f held; setsid flock lock sh -c 'touch held; exec sleep 600' >/dev/null 2>&1 & until [ -e held ]; do sleep 0.01; done; `
	m := newMachine(t)
	for _, m.options.Confinement.Unconfined = range []bool{false, true} {
		sh := m.open()
		assert.Contains(t, m.run(sh, leave+"! flock -n lock true", true), "gg killed what the command left running")
		m.run(sh, "flock -n lock true", true)
	}
	if m.options.Confinement.Unconfined = false; launch.Worlds() == nil {
		sh := m.open()
		_, err := sh.Shell(t.Context(), leave+"kill -9 $PPID; sleep 600", nil, nil)
		require.NoError(t, err)
		m.run(sh, "flock -n lock true && kill 1 $PPID", true)
		m.run(sh, "true", true)
	}
}

func TestOrdinaryWork(t *testing.T) {
	m := newMachine(t)
	tools := map[string]string{}
	for _, name := range []string{"TEST_GO", "TEST_PYTHON"} {
		path, err := filepath.EvalSymlinks(filepath.Join(os.Getenv("TEST_SRCDIR"), os.Getenv(name)))
		require.NoError(t, err)
		tools[name] = filepath.Dir(path)
	}
	var packages []string
	for file := range strings.FieldsSeq(os.Getenv("TEST_PYTEST")) {
		path, err := filepath.EvalSymlinks(filepath.Join(os.Getenv("TEST_SRCDIR"), file))
		require.NoError(t, err)
		if root, found := strings.CutSuffix(filepath.Dir(path), ".dist-info"); found {
			packages = append(packages, filepath.Dir(root))
		}
	}
	t.Setenv("PATH", tools["TEST_GO"]+"/bin:"+tools["TEST_PYTHON"]+":/usr/bin:/bin")
	t.Setenv("PYTHONPATH", strings.Join(slices.Compact(packages), ":"))
	for name, text := range map[string]string{
		"Makefile":      "check: main\n\t./main\n",
		"main.c":        "#include <stdio.h>\nint main(void) { puts(\"made\"); }\n",
		"test_it.py":    "def test_it(tmp_path):\n    (tmp_path / 'file').write_text('')\n",
		"go.mod":        "module it\n",
		"it/it_test.go": "package it\n\nimport \"testing\"\n\nfunc TestIt(t *testing.T) { t.TempDir() }\n",
	} {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(m.options.Dir, name)), 0o700))
		require.NoError(t, os.WriteFile(filepath.Join(m.options.Dir, name), []byte(text), 0o600))
	}
	assert.Equal(t, "made\n", m.works("make -s -j2"))
	assert.Contains(t, m.works("python3.14 -m pytest"), "1 passed")
	assert.Equal(t, "[1, 2]\n", m.works(`python3.14 -c 'import multiprocessing; print(multiprocessing.Pool(2).map(abs, [-1, -2]))'`))
	assert.Contains(t, m.fails(`python3.14 -c 'open("../private/key")'`), "--allow-path "+m.home+"/private/key,")
	// The cache starts empty, so this compiles the runtime.
	const goTest = "go test -vet=off -gcflags=all='-N -l' ./it"
	first := m.open()
	result, err := first.Shell(t.Context(), goTest, new(800.0), nil)
	require.NoError(t, err)
	assert.Regexp(t, `^ok\s+it/it`, result.Output)
	first.Close()
	assert.NotContains(t, m.works(goTest+" -x"), "/compile ", "a second run compiles nothing")
}
