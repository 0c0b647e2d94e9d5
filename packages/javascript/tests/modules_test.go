package tests

import (
	"io"
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/arms/javascript"
	"example.com/gg/internal/base/installed"
	"example.com/gg/internal/config"
	"example.com/gg/internal/language"
	"example.com/gg/internal/operation"
	"example.com/gg/internal/operation/apierror"
	"example.com/gg/internal/wasm"
	"example.com/gg/internal/workspace/system"
)

type kind string

type report struct {
	Kind     kind
	Code     *apierror.Code
	Message  string
	Location *language.Location
	Thrown   *uint32
}

type codeModule struct{ Name, Source string }

// runWithModules calls the guest's export itself, with a host that only listens.
func runWithModules(t *testing.T, program string, modules []codeModule) (logs []string, failure report) {
	const feedback = "gg:sandbox/feedback"
	imports := []wasm.Import{
		wasm.Func(feedback, "log", func(_ *wasm.Guest, line string) { logs = append(logs, line) }),
		wasm.Func(feedback, "report-error", func(_ *wasm.Guest, r report) { failure = r }),
		wasm.Func(feedback, "time-left", func(g *wasm.Guest) uint64 { return uint64(g.TimeLeft()) }),
	}
	for _, name := range []string{"note-return", "report-deferred", "report-module-error", "mark-throw", "exit"} {
		imports = append(imports, wasm.Import{Interface: feedback, Name: name})
	}
	for _, row := range operation.Imports() {
		imports = append(imports, wasm.Import{
			Interface: "gg:sandbox/" + row.Module(), Name: strings.ReplaceAll(row.Key(), "_", "-"), Failure: reflect.TypeFor[apierror.Error](),
		})
	}
	imports = append(imports, wasm.Import{Interface: "gg:sandbox/overlap", Name: "begin"}, wasm.Import{Interface: "gg:sandbox/overlap", Name: "wait"})
	imports = append(imports, system.Imports("gg:sandbox/system", func(*wasm.Guest) *system.System { return system.New(system.Options{}) })...)
	linker, err := wasm.NewLinker(imports)
	require.NoError(t, err)
	path, err := installed.Path(javascript.GuestPath)
	require.NoError(t, err)
	guest, err := wasm.Load(path)
	require.NoError(t, err)
	defer guest.Close()
	require.NoError(t, linker.Run(t.Context(), guest, wasm.Call{
		Export: "run", Args: []any{program, modules},
		Timeout: config.DefaultTimeout, Memory: config.DefaultMemory, Stdout: io.Discard, Stderr: io.Discard,
	}))
	return logs, failure
}

func TestCodeModulesAreImportedByKey(t *testing.T) {
	sums, broken := read(t, "testdata/sums.js"), read(t, "testdata/broken.js")
	logs, failure := runWithModules(t, read(t, "testdata/uses_modules.js"),
		[]codeModule{{"sums", sums}, {"program", sums}, {"broken", broken}, {"neverImported", broken}})

	assert.Equal(t, []string{"4 1", "broken on import"}, logs)
	assert.Equal(t, kind("api-failure"), failure.Kind)
	assert.Equal(t, new(apierror.InvalidArgument), failure.Code)
	assert.Regexp(t, `3 is odd\n +at half \(sums\.js:4:\d+\)\n +at .*program\.js:6:1\)$`, failure.Message)
	require.NotNil(t, failure.Location)
	assert.Equal(t, "sums.js", failure.Location.File)
}
