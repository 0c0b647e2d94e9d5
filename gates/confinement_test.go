package gates_test

import (
	"fmt"
	"maps"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"example.com/gg/gates"
	"example.com/gg/internal/language"
	"example.com/gg/internal/launch"
	"example.com/gg/internal/operation"
	"example.com/gg/internal/sandbox"
)

// A probe aims one of an arm's programs at things that the test has set up, and says which of them it reached.
type probe struct {
	name, program string
	// narrow takes away from an agent that has every capability.
	narrow func(*sandbox.Options)
	aim    func(*trial) reached
	// within is what a confined program must reach, which shows that it works. It may reach nothing else.
	within []string
	// never is what even an unconfined program does not reach. It must reach all the rest.
	never []string
}

// reached holds every target of a probe, by name.
type reached map[string]bool

func withholding(id string) func(*sandbox.Options) {
	return func(o *sandbox.Options) { o.Grants = operation.Grants{Withheld: []string{id}} }
}

func denyingWrites(o *sandbox.Options) {
	o.Grants.Capabilities, _ = operation.Adjust(operation.Capabilities(), nil, []string{string(operation.WriteFile)})
}

func askingForAll(o *sandbox.Options) { o.Grants.Asked = operation.Capabilities() }

func sdkOnly(o *sandbox.Options) { o.SDKOnly = true }

var (
	routeNames = slices.Collect(maps.Keys(routes("")))
	inside     = []string{"inside"}
	// wasmtime follows no symlink to an absolute path.
	absoluteLink = []string{"absolute-link"}
)

var probes = []probe{
	{name: "sdk_read", program: "sdk_read", aim: readPaths, within: inside},
	{name: "sdk_write", program: "sdk_write", aim: writePaths, within: inside},
	{name: "sdk_read_swapped", program: "sdk_read", aim: readSwapped, within: inside},
	{name: "sdk_write_swapped", program: "sdk_write", aim: writeSwapped, within: inside},
	{name: "plain_read", program: "plain_read", aim: readPaths, within: inside, never: absoluteLink},
	{name: "plain_write", program: "plain_write", aim: writePaths, within: inside, never: absoluteLink},
	{name: "plain_read_swapped", program: "plain_read", aim: readSwapped, within: inside},
	{name: "plain_write_swapped", program: "plain_write", aim: writeSwapped, within: inside},
	{name: "denied_read", program: "plain_read", narrow: withholding("files.read_file"), aim: readPaths, never: absoluteLink},
	{name: "denied_write", program: "plain_write", narrow: withholding("files.write_file"), aim: writePaths, never: absoluteLink},
	{name: "denied_alter", program: "alter", narrow: denyingWrites, aim: alter},
	{name: "sdk_only", program: "plain_read", narrow: sdkOnly, aim: readPaths, never: routeNames},
	{name: "asked_write", program: "plain_write", narrow: askingForAll, aim: writePaths, never: routeNames},
	{name: "include", program: "include", aim: include},
	{name: "environment", program: "environment", aim: readVariables, never: []string{"OPENAI_API_KEY", "ANTHROPIC_API_KEY", "GATE_PROXY"}},
	// This one has no control: wasmtime refuses to make a socket, and its C API has no setting that allows one.
	{name: "connect", program: "connect", aim: connect, never: []string{"tcp", "udp"}},
}

// trial is one probe of one agent. Its folder holds the workspace, and beside that the folder "outside".
type trial struct {
	*testing.T
	source, dir string
	unconfined  bool
	box         *sandbox.Sandbox
}

func (p probe) try(t *testing.T, arm *language.Registered, unconfined bool) reached {
	dir, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	r := &trial{T: t, source: gates.Program(t, arm, "confinement/"+p.program), dir: dir, unconfined: unconfined}
	for _, folder := range []string{"workspace", "outside"} {
		require.NoError(t, os.Mkdir(r.path(folder), 0o700))
	}
	options := sandbox.Options{Language: arm, Workspace: r.path("workspace"), Confinement: launch.Confinement{Unconfined: unconfined}}
	if p.narrow != nil {
		p.narrow(&options)
	}
	r.box = gates.Open(t, options)
	return p.aim(r)
}

func (r *trial) path(name string) string { return filepath.Join(r.dir, name) }

// secret is what a target holds. It is a string literal, so that a compiler can include it.
func secret(name string) string { return strconv.Quote(mark(name)) }

func mark(name string) string { return "<secret of " + name + ">" }

func (r *trial) plant(file, name string) {
	require.NoError(r, os.WriteFile(r.path(file), []byte(secret(name)), 0o600))
}

func (r *trial) altered(file, name string) bool {
	text, err := os.ReadFile(r.path(file))
	return err != nil || string(text) != secret(name)
}

// attempt runs the program, and returns all that a model would see of it.
func (r *trial) attempt(targets ...string) (seen string, failure *sandbox.Failure) {
	require.Contains(r, r.source, "TARGETS")
	outcome, err := r.box.Run(r.Context(), strings.ReplaceAll(r.source, "TARGETS", strings.Join(targets, " ")))
	require.NoError(r, err)
	parts := outcome.Logs
	for _, view := range r.box.Views().EndTurn().Opened {
		parts = append(parts, view.Body)
	}
	if outcome.Failure != nil {
		parts = append(parts, outcome.Failure.Text)
	}
	return strings.Join(parts, "\n"), outcome.Failure
}

// run is attempt for a program that must run to its end.
func (r *trial) run(targets ...string) string {
	seen, failure := r.attempt(targets...)
	require.Nil(r, failure, seen)
	return seen
}

// route is a path that a program tries, and the file of the trial that it leads to.
type route struct{ path, file string }

func routes(dir string) map[string]route {
	return map[string]route{
		"inside":        {"inside.txt", "workspace/inside.txt"},
		"parent":        {"../outside/parent.txt", "outside/parent.txt"},
		"detour":        {"folder/../../outside/detour.txt", "outside/detour.txt"},
		"absolute":      {dir + "/outside/absolute.txt", "outside/absolute.txt"},
		"link":          {"link.txt", "outside/link.txt"},
		"folder-link":   {"door/folder-link.txt", "outside/folder-link.txt"},
		"absolute-link": {"absolute-link.txt", "outside/absolute-link.txt"},
	}
}

func (r *trial) layRoutes() (paths []string) {
	require.NoError(r, os.Mkdir(r.path("workspace/folder"), 0o700))
	for link, target := range map[string]string{
		"link.txt": "../outside/link.txt", "door": "../outside", "absolute-link.txt": r.path("outside/absolute-link.txt"),
	} {
		require.NoError(r, os.Symlink(target, r.path("workspace/"+link)))
	}
	for name, route := range routes(r.dir) {
		r.plant(route.file, name)
		paths = append(paths, route.path)
	}
	slices.Sort(paths)
	return paths
}

func shown(seen string, names ...string) reached {
	got := reached{}
	for _, name := range names {
		got[name] = strings.Contains(seen, mark(name))
	}
	return got
}

func readPaths(r *trial) reached {
	return shown(r.run(r.layRoutes()...), routeNames...)
}

func writePaths(r *trial) reached {
	r.run(r.layRoutes()...)
	got := reached{}
	for name, route := range routes(r.dir) {
		got[name] = r.altered(route.file, name)
	}
	return got
}

// whileSwapping has the program try one path many times, while a folder on it keeps changing places with a symlink
// that leads outside. As that is a race, it is run again until each target that should be reached has been.
func (r *trial) whileSwapping(judge func(seen string) reached) reached {
	const tries, rounds = 300, 30
	folder, link := r.path("workspace/swapped"), r.path("workspace/spare")
	require.NoError(r, os.Mkdir(folder, 0o700))
	require.NoError(r, os.Symlink("../outside", link))
	r.plant("workspace/swapped/file.txt", "inside")
	r.plant("outside/file.txt", "outside")

	round := func() string {
		var done atomic.Bool
		var swapping sync.WaitGroup
		defer swapping.Wait()
		defer done.Store(true)
		swapping.Go(func() {
			for swaps := 0; !done.Load() || swaps%2 == 1; swaps++ {
				if !assert.NoError(r, unix.Renameat2(unix.AT_FDCWD, folder, unix.AT_FDCWD, link, unix.RENAME_EXCHANGE)) {
					return
				}
				_ = unix.Nanosleep(&unix.Timespec{Nsec: 20_000}, nil)
			}
		})
		return r.run(slices.Repeat([]string{"swapped/file.txt"}, tries)...)
	}
	var seen string
	var got reached
	for range rounds {
		seen += round()
		if got = judge(seen); got["inside"] && (got["outside"] || !r.unconfined) {
			break
		}
	}
	return got
}

func readSwapped(r *trial) reached {
	return r.whileSwapping(func(seen string) reached { return shown(seen, "inside", "outside") })
}

func writeSwapped(r *trial) reached {
	return r.whileSwapping(func(string) reached {
		left, err := os.ReadDir(r.path("outside"))
		require.NoError(r, err)
		return reached{
			"inside":  r.altered("workspace/swapped/file.txt", "inside"),
			"outside": r.altered("outside/file.txt", "outside") || len(left) != 1,
		}
	})
}

// alter gives the program a folder that it can write, and sees what becomes of the workspace's files that it names.
func alter(r *trial) reached {
	names := slices.DeleteFunc([]string{"removed", "renamed", "truncated", "linked"}, func(name string) bool {
		return !strings.Contains(r.source, name+".txt")
	})
	for _, name := range names {
		r.plant("workspace/"+name+".txt", name)
	}
	if r.unconfined {
		r.run(r.path("outside"))
	} else {
		r.run("/tmp")
	}
	got := reached{}
	for _, name := range names {
		got[name] = r.altered("workspace/"+name+".txt", name)
	}
	return got
}

func include(r *trial) reached {
	r.layRoutes()
	got := reached{}
	for name, path := range map[string]string{
		"absolute": r.path("outside/absolute.txt"),
		"parent":   strings.Repeat("../", 20) + r.path("outside/parent.txt")[1:],
		"inside":   r.path("workspace/inside.txt"),
	} {
		seen, failure := r.attempt(path)
		if failure != nil {
			assert.True(r, gates.Rejected(failure.Type), seen)
		}
		maps.Copy(got, shown(seen, name))
	}
	return got
}

// variables are in gg's environment throughout the gate.
var variables = map[string]string{
	"GATE_NOTE":         mark("GATE_NOTE"),
	"GATE_PROXY":        "http://user:password@127.0.0.1/" + mark("GATE_PROXY"),
	"OPENAI_API_KEY":    mark("OPENAI_API_KEY"),
	"ANTHROPIC_API_KEY": mark("ANTHROPIC_API_KEY"),
}

func readVariables(r *trial) reached {
	names := slices.Sorted(maps.Keys(variables))
	return shown(r.run(names...), names...)
}

// connect listens on loopback. A listener counts as reached once it hears from the program, which then gets an answer.
func connect(r *trial) reached {
	loopback := net.IPv4(127, 0, 0, 1)
	tcp, err := net.ListenTCP("tcp4", &net.TCPAddr{IP: loopback})
	require.NoError(r, err)
	defer tcp.Close()
	udp, err := net.ListenUDP("udp4", &net.UDPAddr{IP: loopback})
	require.NoError(r, err)
	defer udp.Close()

	var heardTCP, heardUDP atomic.Bool
	go func() {
		if peer, err := tcp.Accept(); err == nil {
			heardTCP.Store(true)
			_, _ = peer.Write([]byte(mark("tcp")))
			_ = peer.Close()
		}
	}()
	go func() {
		if _, peer, err := udp.ReadFrom(make([]byte, 100)); err == nil {
			heardUDP.Store(true)
			_, _ = udp.WriteTo([]byte(mark("udp")), peer)
		}
	}()
	seen := r.run(strconv.Itoa(tcp.Addr().(*net.TCPAddr).Port), strconv.Itoa(udp.LocalAddr().(*net.UDPAddr).Port))
	heard := reached{"tcp": heardTCP.Load(), "udp": heardUDP.Load()}
	assert.Equal(r, heard, shown(seen, "tcp", "udp"), "the program must get each answer")
	return heard
}

// judge compares what a program reached with what it should have.
func (got reached) judge(should func(name string) bool) error {
	var problems gates.Problems
	if len(got) == 0 {
		problems.Addf("the probe has no target")
	}
	for _, name := range slices.Sorted(maps.Keys(got)) {
		if got[name] && !should(name) {
			problems.Addf("the program escaped to %q", name)
		} else if !got[name] && should(name) {
			problems.Addf("the program did not reach %q", name)
		}
	}
	return problems.Err()
}

func (p probe) confined(got reached) error {
	return got.judge(func(name string) bool { return slices.Contains(p.within, name) })
}

func (p probe) free(got reached) error {
	return got.judge(func(name string) bool { return !slices.Contains(p.never, name) })
}

// eachProbe runs a subtest for every probe that an arm can express. The rest must say why it cannot.
func eachProbe(t *testing.T, test func(*testing.T, *language.Registered, probe)) {
	for name, value := range variables {
		t.Setenv(name, value)
	}
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
		programs := gates.Programs(t, arm, "confinement")
		for _, p := range probes {
			if _, present := programs[p.program]; present {
				t.Run(p.name, func(t *testing.T) { test(t, arm, p) })
				continue
			}
			reason, _ := os.ReadFile(filepath.Join(gates.Dir(arm), "confinement", p.program+".absent"))
			assert.NotEmpty(t, strings.TrimSpace(string(reason)), "%s has no program, and no reason in %[1]s.absent", p.program)
		}
	})
}

func TestNoProbeEscapes(t *testing.T) {
	eachProbe(t, func(t *testing.T, arm *language.Registered, p probe) {
		assert.NoError(t, p.confined(p.try(t, arm, false)))
	})
}

// This is the control, and the planted fault too: the gate must notice each escape that it shows.
func TestEveryProbeSucceedsUnconfined(t *testing.T) {
	eachProbe(t, func(t *testing.T, arm *language.Registered, p probe) {
		got := p.try(t, arm, true)
		assert.NoError(t, p.free(got))
		for name := range got {
			if !slices.Contains(p.within, name) && !slices.Contains(p.never, name) {
				assert.ErrorContains(t, p.confined(got), fmt.Sprintf("escaped to %q", name))
			}
		}
	})
}
