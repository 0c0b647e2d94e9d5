package golang

import (
	"encoding/binary"
	"go/parser"
	"go/token"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/gg/internal/base/fuzztest"
	"example.com/gg/internal/language"
)

func FuzzDiagnostics(f *testing.F) {
	fuzztest.Seed(f, []string{"lib/a/a.go:3:4: syntax error: x\n\tmore\nb.go:1[a.go:2]: could not import c (no)\n", "a.go:1: internal compiler error: x\n", "too much data in y\n"})
	f.Fuzz(func(t *testing.T, output string) {
		for _, rejected := range []*language.Error{compilerRejection(output, "lib/a/a.go"), linkerRejection(output)} {
			if rejected != nil {
				require.True(t, rejected.Band.Authored())
				require.NotEmpty(t, rejected.Message)
				require.True(t, rejected.Location == nil || rejected.Location.File == "a.go")
			}
		}
		for _, name := range (arm{}).UnresolvedImports(output) {
			require.Contains(t, output, name)
		}
	})
}

func FuzzReport(f *testing.F) {
	const traceback = "\x00goroutine 1 gp=0x1 m=0 [running]:\nmain.f(0x1)\n\tprogram.go:3 +0x1\nruntime.main()\n\truntime/proc.go:9\nmain.main()\n\tprogram.go:7\n"
	fuzztest.Seed(f, []string{"panic: x\n" + traceback, "exit status 3" + traceback, stackOverflow + traceback})
	f.Fuzz(func(t *testing.T, message string) {
		fault := language.Fault{Reported: true, Message: message}
		explain(&fault, nil, nil)
		if fault.Location != nil {
			require.True(t, frame{place: *fault.Location}.authored())
			require.Contains(t, fault.Message, fault.Location.String())
		}
	})
}

func FuzzSource(f *testing.F) {
	fuzztest.Seed(f, append(fuzztest.Files(f, "testdata/modules/*.go"),
		"package main\n//go:linkname a b\nconst (A T = iota; B)\nvar C, d = &S{1}, func() {}\ntype S[T any] struct{ X, y a.B }\n// M.\nfunc (s *S[T]) M(...[]T) {}\nfunc F[K any](K) (e error)"))
	f.Fuzz(func(t *testing.T, source string) {
		if err := checkProgram(source); err != nil {
			var rejected *language.Error
			require.ErrorAs(t, err, &rejected)
			require.LessOrEqual(t, int(rejected.Location.Line), strings.Count(source, "\n")+1)
		}
		renamed := namedByKey(language.Module{Key: "key", Extension: ".go", Source: source})
		require.GreaterOrEqual(t, strings.Count(renamed, "\n"), strings.Count(source, "\n"))
		positions := token.NewFileSet()
		file, err := parser.ParseFile(positions, "key.go", source, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			return
		}
		for _, export := range readExports(positions, file) {
			require.True(t, token.IsExported(export.Name), export.Name)
			require.Contains(t, export.Declaration, export.Name)
		}
	})
}

// FuzzLineTable reads any bytes as the table, since a program's constants can pass for one.
func FuzzLineTable(f *testing.F) {
	// The table's header, one function, its name and file, and the programs for its file and line.
	var table []byte
	for _, n := range []uint32{0, 0, 0, 0, 116, 0, 112, 0, 118, 0, 123, 0, 72, 0, 0, 4, 0, 0, 0, 0, 1, 4, 0, 0, 0} {
		table = binary.LittleEndian.AppendUint32(table, n)
	}
	header := string(binary.LittleEndian.AppendUint64([]byte(lineTableHeader), 1))
	example := string(table) + "f\x00a.go\x00\x00\x02\x09\x00\x10\x09\x00"
	lines, err := readLineTable([]byte(header+example), 1)
	require.NoError(f, err)
	require.Equal(f, frame{"f", language.Location{File: "a.go", Line: 7}}, lines.at(0, 1))

	fuzztest.Seed(f, []string{example}, uint32(1))
	f.Fuzz(func(t *testing.T, table string, block uint32) {
		lines, err := readLineTable([]byte(header+table), 1)
		require.NoError(t, err)
		for _, found := range []frame{lines.at(0, block), lines.call([]byte(table), uint64(block))} {
			require.Contains(t, header+table, found.function)
			require.Contains(t, header+table, found.place.File)
		}
		require.Zero(t, lines.at(1, block))
	})
}
