package golang

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/language"
	"example.com/gg/internal/operation"
	"example.com/gg/internal/sandbox"
)

// source makes a program whose main holds the statements, starting on line 4.
func source(imports, statements string) string {
	var specs string
	for _, path := range strings.Fields(imports) {
		specs += fmt.Sprintf("%q;", path)
	}
	return fmt.Sprintf("package main\nimport (%s)\nfunc main() {\n%s\n}\n", specs, statements)
}

func run(t *testing.T, options sandbox.Options, source string) *sandbox.Outcome {
	options.Language, options.Workspace = language.Register(New(), language.Parts{}), t.TempDir()
	options.Grants = operation.Grants{Capabilities: operation.Capabilities(), Role: operation.Standard}
	box, err := sandbox.New(options)
	require.NoError(t, err)
	defer box.Close()
	outcome, err := box.Run(t.Context(), source)
	require.NoError(t, err)
	return outcome
}

func TestProgramsBehaveAsNativeOnes(t *testing.T) {
	for name, c := range map[string]struct{ source, printed string }{
		"files": {source("fmt os strings", `
			os.WriteFile("é b.txt", []byte(strings.Repeat("x", 1<<20)), 0o644)
			data, err := os.ReadFile("/workspace/é b.txt")
			fmt.Println(len(data), err)`), "1048576 <nil>"},
		"goroutines": {source("sync time", `
			var group sync.WaitGroup
			done := make(chan int, 2)
			group.Go(func() { time.Sleep(50 * time.Millisecond); done <- 2 })
			group.Go(func() { done <- 1 })
			group.Wait()
			go func() { time.Sleep(time.Hour) }()
			println(<-done, <-done)`), "1 2"},
		"recover": {source("fmt", `
			defer func() { fmt.Println(recover()) }()
			var p *int
			*p = 1`), "runtime error: invalid memory address or nil pointer dereference"},
		"exit with 0": {source("os", `println(len(os.Args)); os.Exit(0); println("after")`), "1"},
		"deep recursion": {source("", `
			var depth func(int) int
			depth = func(n int) int { if n == 0 { return 0 }; return depth(n-1) + 1 }
			println(depth(30000))`), "30000"},
		"results outgrow memory in all": {source("strings gg/files", `
			files.WriteFile("a", strings.Repeat(strings.Repeat("x", 999)+"\n", 200))
			total := 0
			for range 400 { read, _ := files.ReadFile("a"); total += strings.Count(read.Contents, "x") }
			println(total)`), "79920000"},
		// The constant's bytes are those of a call through the table.
		"function values": {source("math", `
			for _, f := range []func(float64) uint64{math.Float64bits} {
				println(f(math.Float64frombits(0x4000001100001100)) == 0x4000001100001100)
			}`), "true"},
		"BOM and CRLF": {"\ufeff" + strings.ReplaceAll(source("", "println(`a\nb` == \"a\\nb\")"), "\n", "\r\n"), "true"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			outcome := run(t, sandbox.Options{Limits: sandbox.Limits{MaxMemoryBytes: 64 << 20}}, c.source)
			require.Nil(t, outcome.Failure)
			assert.Equal(t, []string{c.printed}, outcome.Logs)
		})
	}
}

func TestAReportHoldsOnlyAuthoredFrames(t *testing.T) {
	t.Parallel()
	outcome := run(t, sandbox.Options{}, source("sort", `sort.Slice([]int{2, 1}, func(i, j int) bool {
		panic("no order")
	})`))
	require.NotNil(t, outcome.Failure)
	assert.Equal(t, "panic: no order\n\ngoroutine 1 [running]:\nmain.main.func1\n\tmain.go:5\nmain.main\n\tmain.go:4", outcome.Failure.Text)
}

func TestAHugePanicKeepsItsLine(t *testing.T) {
	t.Parallel()
	outcome := run(t, sandbox.Options{}, source("strings", `panic(strings.Repeat("é", 2<<20))`))
	require.NotNil(t, outcome.Failure)
	assert.Equal(t, sandbox.ProgramThrow, outcome.Failure.Type)
	assert.Equal(t, &language.Location{File: programFile, Line: 4}, outcome.Failure.Location)
}

func TestATimeoutInsideALibraryIsAtTheCall(t *testing.T) {
	t.Parallel()
	outcome := run(t, sandbox.Options{Limits: sandbox.Limits{TimeoutSecs: 1}}, source("math/big", `x := big.NewInt(3)
		x.Exp(x, big.NewInt(1<<27), nil)`))
	require.NotNil(t, outcome.Failure)
	assert.Equal(t, sandbox.SandboxTimeout, outcome.Failure.Type)
	assert.Equal(t, &language.Location{File: programFile, Line: 5}, outcome.Failure.Location)
}

func reject(t *testing.T, source string) *language.Error {
	var rejected *language.Error
	require.ErrorAs(t, newModuleUser(t).prepare(source), &rejected)
	return rejected
}

func TestDiagnosticsAreCappedAndCounted(t *testing.T) {
	rejected := reject(t, source("", strings.Repeat("func() int { return }()\n", 20)))
	assert.Equal(t, language.Compile, rejected.Band)
	assert.Equal(t, language.MaxDiagnostics, strings.Count(rejected.Message, "not enough return values\n\thave ()\n\twant (int)"))
	assert.Contains(t, rejected.Message, "12 more errors")
}

func TestOnlyTheLibrarySetAndTheSDKCanBeImported(t *testing.T) {
	rejected := reject(t, source("net/http internal/abi gg/internal/wire gg/nothing", ""))
	assert.Equal(t, 4, strings.Count(rejected.Message, "could not import"), rejected.Message)
	assert.ElementsMatch(t, []string{"net/http", "internal/abi"}, arm{}.UnresolvedImports(rejected.Message))
}

func TestOddProgramsAreTheirAuthorsFault(t *testing.T) {
	for name, source := range map[string]string{
		"empty":          "",
		"NUL":            "package main\n\x00",
		"no body":        "package main\nfunc f()\nfunc main() { f() }",
		"line directive": "package main\n//line other.go:7\nfunc main() { x }",
		"cgo":            "package main\nimport \"C\"\nfunc main() {}",
		"embed":          "package main\n//go:embed a\nvar a string\nfunc main() {}",
		"linkname":       "package main\nimport _ \"unsafe\"\n//go:linkname f no.such\nfunc f()\nfunc main() { f() }",
		"wasmimport":     "package main\n//go:wasmimport no such\nfunc f()\nfunc main() { f() }",
		"wasmexport":     "package main\n//go:wasmexport run\nfunc f() {}\nfunc main() {}",
		"huge variable":  "package main\nvar a [1 << 32]byte\nfunc main() { a[1] = 1 }",
		"huge variables": "package main\nvar a, b, c [1 << 30]byte\nfunc main() { a[1], b[1], c[1] = 1, 1, 1 }",
	} {
		t.Run(name, func(t *testing.T) {
			rejected := reject(t, source)
			assert.True(t, rejected.Band.Authored(), rejected.Message)
		})
	}
}

func TestAModuleCannotImportFromTheHost(t *testing.T) {
	u := newModuleUser(t)
	u.refusedAt(u.load("raw", "package raw\n//go:wasmimport no such\nfunc F()"), "raw.go", 2, "//go:wasmimport is not available")
}
