package tests

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/gg"
	"example.com/gg/internal/language"
	"example.com/gg/internal/sandbox"
)

func TestNumpyAndPandasCountIn64Bits(t *testing.T) {
	assert.Empty(t, run(t, "testdata/arrays.py", gg.Options{}).Notices)
}

func TestNumpyIsSeededAfresh(t *testing.T) {
	const source = "import numpy as np, pandas as pd\nprint(np.random.rand())\nprint(np.random.default_rng().random())\n" +
		"print(pd.Series(range(1000)).sample(9).tolist())\n"
	first, second := attempt(t, source, gg.Options{}), attempt(t, source, gg.Options{})
	require.Len(t, first.Logs, 3, first.Error)
	for i := range first.Logs {
		assert.NotEqual(t, first.Logs[i], second.Logs[i])
	}
}

func TestOnlyAProgramThatNamesThemHasThem(t *testing.T) {
	options := gg.Options{Workspace: t.TempDir()}
	require.NoError(t, os.WriteFile(filepath.Join(options.Workspace, "report.py"), []byte("import pandas\n"), 0o644))
	assert.Regexp(t, "add `import pandas` to the program\\s*$", attempt(t, "import report\n", options).Error)
	assert.Empty(t, attempt(t, "import pandas\nimport report\n", options).Error)

	a := newAgent(t)
	built, failure := a.prepare("import numpy\n\nTOTAL = numpy.arange(4).sum()\n")
	require.Nil(t, failure)
	job := sandbox.Job{Source: "import lib\nprint(lib.sample.TOTAL)\n", Modules: []*language.BuiltModule{built}}
	outcome, err := a.Box.RunJob(t.Context(), job)
	require.NoError(t, err)
	assert.Equal(t, []string{"6"}, outcome.Logs)

	prepared, err := a.Box.Language().Arm.Prepare(nil, language.Program{Source: "print('geopandas')", Modules: job.Modules})
	require.NoError(t, err)
	assert.Nil(t, prepared.Guest)
}

func TestAFailureInsideThemIsAtTheAuthorsLine(t *testing.T) {
	for _, c := range []struct{ line, errorType, pattern string }{
		{`pd.DataFrame({"a": [1]})["b"]`, "program_throw", `library frames omitted.*KeyError: 'b'`},
		{`pd.read_csv("https://example.invalid/a.csv")`, "program_throw", "`curl`"},
		{`np.random.default_rng().integers(0)`, "program_throw", `ValueError`},
		{`while True: pd.Series(range(100)).sum()`, "sandbox_timeout", `line 2`},
		{`np.ones(40_000_000)`, "sandbox_out_of_memory", `256 MiB.*Unable to allocate`},
		// The transform's own buffers are C++'s, which throws.
		{`np.fft.fft(np.zeros(4_000_037, complex))`, "sandbox_out_of_memory", `256 MiB.*line 2`},
	} {
		var options gg.Options
		if c.errorType == "sandbox_timeout" {
			options.Timeout = 3 * time.Second
		}
		result := attempt(t, "import numpy as np, pandas as pd\n"+c.line, options)
		assert.Equal(t, c.errorType, result.ErrorType, c.line)
		assert.Regexp(t, "(?s)"+c.pattern, result.Error)
		if assert.NotNil(t, result.Location, c.line) {
			assert.EqualValues(t, 2, result.Location.Line, c.line)
		}
	}
}
