package symbols

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/gg/internal/base/fuzztest"
	"example.com/gg/internal/wasm/wasmfile"
)

func FuzzTable(f *testing.F) {
	module := fuzztest.Files(f, "faults.wasm")
	sections, err := wasmfile.Split([]byte(module[0]), 0)
	require.NoError(f, err)
	code := wasmfile.Find(sections, wasmfile.Code)
	// Most changes to a whole module break its sections, so each of those is also changed alone.
	for i, section := range sections {
		if section.ID == wasmfile.Custom {
			fuzztest.Seed(f, []string{string(section.Body), string(section.Body[:len(section.Body)-1]) + "\x80"}, uint8(i))
		}
	}
	fuzztest.Seed(f, module, uint8(len(sections)))
	f.Fuzz(func(t *testing.T, data string, index uint8) {
		binary := []byte(data)
		if int(index) < len(sections) {
			changed := append([]wasmfile.Section{}, sections...)
			changed[index].Body = binary
			binary = wasmfile.Join([]byte(module[0]), changed)
		}
		table, err := Read(binary)
		if err != nil {
			return
		}
		require.Empty(t, table.At(0))
		require.Empty(t, table.At(uint64(len(binary))))
		for offset := code.Start; offset < code.Start+uint64(len(code.Body)); offset += 1 + uint64(len(code.Body))/8 {
			require.Equal(t, table.At(offset), table.At(offset), "a table keeps no position between lookups")
		}
	})
}
