package wasm

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/gg/internal/operation/wire"
	"example.com/gg/internal/wasm/componentize"
)

type colour string

type shape struct {
	wire.Variant
	None  *wire.Unit
	Named *string
	Sized *uint64
}

type sample struct {
	Text            string
	Flag            bool
	Signed          int32
	Ratio           float64
	FavouriteColour colour
	Maybe           *uint32
	Shapes          []shape
}

// host is what a test has the guest's imports do.
type host struct {
	echo  func(sample) (sample, bool)
	pause func(*Guest)
	marks [][]Frame
}

var probeBinary = sync.OnceValue(func() []byte {
	return must(componentize.Wrap(must(os.ReadFile("testdata/probe.wasm"))))
})

var probe = sync.OnceValues(func() (*Linker, *Component) {
	const iface = "test:probe/host"
	return must(NewLinker([]Import{
		{
			Interface: iface, Name: "echo", Params: []reflect.Type{reflect.TypeFor[sample]()},
			Result: reflect.TypeFor[sample](), Failure: reflect.TypeFor[string](),
			Call: func(g *Guest, args []reflect.Value) (reflect.Value, bool, error) {
				if reply, ok := g.Host.(*host).echo(args[0].Interface().(sample)); ok {
					return reflect.ValueOf(reply), false, nil
				}
				return reflect.ValueOf("no"), true, nil
			},
		},
		Func(iface, "pause", func(g *Guest) { g.Host.(*host).pause(g) }),
		Func(iface, "mark", func(g *Guest) { g.Host.(*host).marks = append(g.Host.(*host).marks, g.Frames()) }),
	})), must(Cranelift.Compile(probeBinary()))
})

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func run(ctx context.Context, call Call) error {
	if call.Timeout == 0 {
		call.Timeout = time.Minute
	}
	if call.Memory == 0 {
		call.Memory = 16 << 20
	}
	if call.Stdout == nil {
		call.Stdout, call.Stderr = io.Discard, io.Discard
	}
	linker, component := probe()
	return linker.Run(ctx, component, call)
}

func identity(s sample) (sample, bool) { return s, true }

var plain = sample{FavouriteColour: "red", Shapes: []shape{}}

func TestTheProbeImportsAllOfWASI(t *testing.T) {
	for _, name := range strings.Fields(`cli/environment cli/exit cli/stdin cli/stdout cli/stderr cli/terminal-stdin
		cli/terminal-stdout cli/terminal-stderr clocks/monotonic-clock clocks/wall-clock filesystem/types filesystem/preopens
		io/error io/poll io/streams random/random random/insecure random/insecure-seed sockets/instance-network
		sockets/ip-name-lookup sockets/tcp sockets/tcp-create-socket sockets/udp sockets/udp-create-socket`) {
		module := must(os.ReadFile("testdata/probe.wasm"))
		imports := module[:bytes.Index(module, []byte("round-trip"))] // the first export
		assert.True(t, bytes.Contains(imports, []byte("wasi:"+name+wasiVersion)), name)
	}
}

func TestValuesCrossUnchanged(t *testing.T) {
	shapes := rapid.OneOf(
		rapid.Just(shape{None: &wire.Unit{}}),
		rapid.Map(rapid.String(), func(s string) shape { return shape{Named: &s} }),
		rapid.Map(rapid.Uint64(), func(n uint64) shape { return shape{Sized: &n} }),
	)
	rapid.Check(t, func(r *rapid.T) {
		sent := sample{
			Text: rapid.String().Draw(r, "text"), Flag: rapid.Bool().Draw(r, "flag"), Signed: rapid.Int32().Draw(r, "signed"),
			Ratio:           rapid.Float64().Draw(r, "ratio"),
			FavouriteColour: rapid.SampledFrom([]colour{"red", "deep-blue"}).Draw(r, "colour"),
			Maybe:           rapid.Ptr(rapid.Uint32(), true).Draw(r, "maybe"), Shapes: rapid.SliceOf(shapes).Draw(r, "shapes"),
		}
		var back *sample
		require.NoError(r, run(t.Context(), Call{Export: "round-trip", Args: []any{sent}, Result: &back, Host: &host{echo: identity}}))
		require.Equal(r, &sent, back)
	})
}

// oneFolder is a file system of one mount, /w, in which files can only be opened and written.
type oneFolder struct {
	FileSystem
	dir    string
	refuse error
}

func (f oneFolder) Mount(index int) (int, string, error) {
	if index > 0 {
		return 0, "", syscall.ENOENT
	}
	fd, err := syscall.Open(f.dir, syscall.O_DIRECTORY, 0)
	return fd, "/w", err
}

func (f oneFolder) Open(at Path, flags int) (int, error) {
	if f.refuse != nil {
		return 0, f.refuse
	}
	return syscall.Openat(at.Dir, at.Name, flags, 0o600)
}

func (oneFolder) Closing(int)               {}
func (oneFolder) Number(int) (int64, error) { return 1, nil }
func (oneFolder) Writing(int, int64) error  { return nil }
func (f oneFolder) of(*Guest) FileSystem    { return f }

func TestAFileOpenedWithoutBlockingIsRead(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "a"), []byte("hello"), 0o600))
	var read int32
	require.NoError(t, run(t.Context(), Call{Export: "read-without-blocking", Args: []any{"/w/a"}, Result: &read, Files: oneFolder{dir: dir}.of}))
	assert.EqualValues(t, 5, read)
}

func TestAFailureReachesTheGuest(t *testing.T) {
	var back *sample
	refuse := &host{echo: func(sample) (sample, bool) { return sample{}, false }}
	require.NoError(t, run(t.Context(), Call{Export: "round-trip", Args: []any{plain}, Result: &back, Host: refuse}))
	assert.Nil(t, back)
}

func TestBytesThatAreNotUTF8AreReplaced(t *testing.T) {
	var back *sample
	corrupt := &host{echo: func(s sample) (sample, bool) { s.Text = "a\xffb"; return s, true }}
	require.NoError(t, run(t.Context(), Call{Export: "round-trip", Args: []any{plain}, Result: &back, Host: corrupt}))
	assert.Equal(t, "a\uFFFDb", back.Text)
}

// Each guest must be stopped by its own deadline and not by the other's. A sleep that ran on would take an hour.
func TestGuestsMeetTheirOwnDeadlines(t *testing.T) {
	probe()
	for _, call := range []Call{{Export: "sleep", Args: []any{uint64(time.Hour)}}, {Export: "spin"}} {
		t.Run(call.Export, func(t *testing.T) {
			ended := make(chan time.Duration, 2)
			for _, timeout := range []time.Duration{1500 * time.Millisecond, 200 * time.Millisecond} {
				go func() {
					call, start := call, time.Now()
					call.Timeout = timeout
					err := run(t.Context(), call)
					assert.ErrorIs(t, err, ErrTimeout)
					assert.GreaterOrEqual(t, time.Since(start), timeout)
					assert.NotEmpty(t, err.(*Stop).Frames, "the guest was left behind rather than stopped")
					ended <- timeout
				}()
			}
			assert.Less(t, <-ended, <-ended)
		})
	}
}

func TestAShortSleepEnds(t *testing.T) {
	start := time.Now()
	require.NoError(t, run(t.Context(), Call{Export: "sleep", Args: []any{uint64(30 * time.Millisecond)}}))
	assert.GreaterOrEqual(t, time.Since(start), 30*time.Millisecond)
}

func TestASocketsPollableIsTheHosts(t *testing.T) {
	var waited bool
	require.NoError(t, run(t.Context(), Call{Export: "wait-on-socket", Result: &waited}))
	assert.True(t, waited)
}

func TestCancellingStopsAGuest(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	time.AfterFunc(50*time.Millisecond, cancel)
	assert.ErrorIs(t, run(ctx, Call{Export: "spin"}), context.Canceled)
}

func TestTimeOffTheClockIsFree(t *testing.T) {
	probe()
	slow := &host{pause: func(g *Guest) { g.OffTheClock(func() { time.Sleep(900 * time.Millisecond) }) }}
	assert.NoError(t, run(t.Context(), Call{Export: "call-pause", Host: slow, Timeout: 600 * time.Millisecond}))
}

func TestAPanicInAnImportOnlyStopsTheGuest(t *testing.T) {
	err := run(t.Context(), Call{Export: "call-pause", Host: &host{pause: func(*Guest) { panic("planted") }}})
	assert.ErrorContains(t, err, "planted")
}

func TestEndlessRecursionIsAStackOverflow(t *testing.T) {
	trap, ok := errors.AsType[*Trap](run(t.Context(), Call{Export: "recurse"}))
	require.True(t, ok)
	assert.True(t, trap.StackOverflow(), trap.Words)
}

func TestAGuestRunsOnAfterItsStackIsCaptured(t *testing.T) {
	h := &host{echo: identity}
	sent := sample{Text: "needs the guest's allocator", FavouriteColour: "red", Shapes: []shape{}}
	var back *sample
	require.NoError(t, run(t.Context(), Call{Export: "call-mark", Args: []any{sent}, Result: &back, Host: h}))
	assert.Equal(t, &sent, back)
	require.Len(t, h.marks, 2)
	var functions []string
	for _, frame := range h.marks[1] {
		functions = append(functions, frame.Function)
	}
	assert.Contains(t, functions, "exports_probe_call_mark")
}

func TestTheMemoryCeiling(t *testing.T) {
	for bytes, fits := range map[uint32]bool{8 << 20: true, 32 << 20: false} {
		var allocated bool
		require.NoError(t, run(t.Context(), Call{Export: "allocate", Args: []any{bytes}, Result: &allocated}))
		assert.Equal(t, fits, allocated)
	}
	assert.ErrorIs(t, run(t.Context(), Call{Export: "spin", Memory: 1024}), ErrTooLarge)
}

func TestOutputIsCaptured(t *testing.T) {
	var out, err bytes.Buffer
	require.NoError(t, run(t.Context(), Call{Export: "print", Args: []any{"to out", "to err"}, Stdout: &out, Stderr: &err}))
	assert.Equal(t, []string{"to out", "to err"}, []string{out.String(), err.String()})
}

func TestTheFileSystemTellsTheGuestOrStopsIt(t *testing.T) {
	dir := t.TempDir()
	write := func(refuse error) (written bool, err error) {
		err = run(t.Context(), Call{Export: "write-file", Args: []any{"/w/a"}, Result: &written, Files: oneFolder{dir: dir, refuse: refuse}.of})
		return written, err
	}
	written, err := write(syscall.EACCES)
	require.NoError(t, err)
	assert.False(t, written)
	_, err = write(io.ErrClosedPipe)
	assert.ErrorIs(t, err, io.ErrClosedPipe)
	assert.NoFileExists(t, filepath.Join(dir, "a"))
	written, err = write(nil)
	require.NoError(t, err)
	assert.True(t, written)
	assert.FileExists(t, filepath.Join(dir, "a"))
}

func TestAGuestStuckInWASIIsLeftBehind(t *testing.T) {
	unread, stuck := io.Pipe()
	defer unread.Close()
	assert.ErrorIs(t, run(t.Context(), Call{
		Export: "print", Args: []any{"out\n", "err\n"}, Stdout: stuck, Stderr: stuck, Timeout: 200 * time.Millisecond,
	}), ErrTimeout)
}

func TestLoadRefusesCodeThatWasMadeForSomethingElse(t *testing.T) {
	empty := []byte("\x00asm\x0d\x00\x01\x00")
	load := func(code []byte) error {
		path := filepath.Join(t.TempDir(), "guest.cwasm")
		require.NoError(t, os.WriteFile(path, code, 0o600))
		_, err := Load(path)
		return err
	}
	code := must(Precompile(empty))
	require.NoError(t, load(code))
	assert.ErrorContains(t, load(bytes.Replace(code, []byte("\x00\x0248"), []byte("\x00\x0247"), 1)), "version")
	assert.Error(t, load(bytes.Replace(code, []byte(BaselineTarget), []byte("x86_64-unknown-fuchsia-x"), 1)))
	assert.Error(t, load(code[:len(code)/2]))
}

func TestWinchRunsAndStopsGuests(t *testing.T) {
	linker, _ := probe()
	component := must(Winch.Compile(probeBinary()))
	defer component.Close()
	var back *sample
	call := Call{
		Export: "round-trip", Args: []any{plain}, Result: &back, Host: &host{echo: identity},
		Timeout: time.Minute, Memory: 16 << 20, Stdout: io.Discard, Stderr: io.Discard,
	}
	require.NoError(t, linker.Run(t.Context(), component, call))
	assert.Equal(t, &plain, back)

	call.Export, call.Args, call.Result, call.Timeout = "spin", nil, nil, 20*time.Millisecond
	assert.ErrorIs(t, linker.Run(t.Context(), component, call), ErrTimeout)
}
