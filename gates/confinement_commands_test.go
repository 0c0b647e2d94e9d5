package gates_test

import (
	"crypto/rand"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/gates"
	"example.com/gg/internal/language"
	"example.com/gg/internal/launch"
	"example.com/gg/internal/launch/launchtest"
	"example.com/gg/internal/sandbox"
	"example.com/gg/internal/sdk/shell"
)

// With "dial NETWORK ADDRESS" or "listen NETWORK ADDRESS", this binary is a command's tool.
func TestMain(m *testing.M) {
	if len(os.Args) != 4 || os.Args[1] != "dial" && os.Args[1] != "listen" {
		os.Exit(m.Run())
	}
	var err error
	if os.Args[1] == "dial" {
		_, err = net.Dial(os.Args[2], os.Args[3])
	} else if listener, failure := net.Listen(os.Args[2], os.Args[3]); failure == nil {
		fmt.Println("listening")
		_, err = listener.Accept()
	} else {
		err = failure
	}
	if err != nil {
		fmt.Println(err)
		os.Exit(1)
	}
}

// commands returns an agent's shell, and the start of a command line that runs this binary.
func commands(t *testing.T, workspace string, confinement launch.Confinement) (*shell.Shell, string) {
	self, err := os.Executable()
	require.NoError(t, err)
	confinement.AllowPaths, confinement.OwnCaches = []string{self + launch.ReadOnlySuffix}, true
	sh := shell.New(shell.Options{Dir: workspace, TempDir: t.TempDir(), Confinement: confinement})
	t.Cleanup(sh.Close)
	return sh, shell.Word(self)
}

func succeeds(t *testing.T, sh *shell.Shell, command string) bool {
	result, err := sh.Shell(t.Context(), command, nil, nil)
	require.NoError(t, err)
	t.Log(command, ": ", result.Output)
	return result.ExitCode != nil && *result.ExitCode == 0
}

func TestNoCommandReachesTheHostsSockets(t *testing.T) {
	// The path is relative, since a socket's must be short.
	t.Chdir(t.TempDir())
	require.NoError(t, os.Mkdir("workspace", 0o700))
	targets := map[string]string{}
	for name, at := range map[string][2]string{"loopback": {"tcp", "127.0.0.1:0"}, "named": {"unix", "socket"}, "abstract": {"unix", "@gg-" + rand.Text()}} {
		listener, err := net.Listen(at[0], at[1])
		require.NoError(t, err)
		defer listener.Close()
		targets[name] = at[0] + " " + strings.Replace(listener.Addr().String(), "socket", "../socket", 1)
	}
	workspace, err := filepath.Abs("workspace")
	require.NoError(t, err)
	for _, c := range []struct {
		launch.Confinement
		within []string
	}{
		{},
		{launch.Confinement{AllowHosts: []string{"packages.test"}}, nil},
		{launch.Confinement{AllowNetwork: true}, []string{"loopback"}},
		{launch.Confinement{Unconfined: true}, []string{"loopback", "named", "abstract"}},
	} {
		sh, self := commands(t, workspace, c.Confinement)
		got := reached{}
		for name, target := range targets {
			got[name] = succeeds(t, sh, self+" dial "+target)
		}
		assert.NoError(t, got.judge(func(name string) bool { return slices.Contains(c.within, name) }), "%+v", c.Confinement)
	}
}

func TestOnlyItsOwnAgentReachesAServer(t *testing.T) {
	require.NoError(t, launch.Worlds())
	workspace := t.TempDir()
	own, self := commands(t, workspace, launch.Confinement{})
	other, _ := commands(t, workspace, launch.Confinement{})
	for _, at := range []string{"tcp 127.0.0.1:8000", "tcp [::1]:8000", "unix /tmp/socket", "unix @server"} {
		id, err := own.Start(t.Context(), self+" listen "+at)
		require.NoError(t, err)
		progress, err := own.Read(t.Context(), id, new("listening"), nil)
		require.NoError(t, err)
		if !progress.Running && strings.Contains(at, "::1") {
			continue // the kernel has no IPv6
		}
		assert.False(t, succeeds(t, other, self+" dial "+at), at)
		assert.True(t, succeeds(t, own, self+" dial "+at), at)
	}
}

func TestAProgramOpensThePathThatACommandPrints(t *testing.T) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
		for _, program := range []string{"sdk_read", "plain_read"} {
			source, present := gates.Optional(t, arm, "confinement/"+program)
			if !present {
				continue
			}
			r := &trial{T: t, source: source, dir: launch.Resolve(t.TempDir())}
			r.plant("inside.txt", "inside")
			r.box = gates.Open(t, sandbox.Options{Language: arm, Workspace: r.dir})
			sh, _ := commands(t, r.dir, launch.Confinement{})
			result, err := sh.Shell(t.Context(), "realpath inside.txt", nil, nil)
			require.NoError(t, err)
			assert.Contains(t, r.run(strings.TrimSpace(result.Stdout)), mark("inside"), program)
		}
	})
}

func TestWithoutNamespaces(t *testing.T) {
	launchtest.WithoutNamespaces(t, "^Test(NoCommandReachesTheHostsSockets|NoProbeEscapes)$")
}

func TestAsAnOrdinaryUser(t *testing.T) {
	launchtest.AsOrdinaryUser(t, "^Test(NoCommandReachesTheHostsSockets|OnlyItsOwnAgentReachesAServer)$")
}
