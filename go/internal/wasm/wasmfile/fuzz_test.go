package wasmfile

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/gg/internal/base/fuzztest"
)

func FuzzSplit(f *testing.F) {
	fuzztest.Seed(f, []string{ModuleHeader + "\x01\x04\x01\x60\x00\x00\x00\x82\x00\x01n\x0a\x00", "\x00asm\x0d\x00\x01\x00\x01\x08" + ModuleHeader})
	f.Fuzz(func(t *testing.T, binary string) {
		sections, err := Split([]byte(binary), 0)
		if err != nil {
			require.ErrorIs(t, err, ErrMalformed)
			return
		}
		again, err := Split(Join([]byte(binary), sections), 0)
		require.NoError(t, err)
		require.Len(t, again, len(sections))
		for i, section := range sections {
			require.Equal(t, binary[section.Start:][:len(section.Body)], string(section.Body))
			again[i].Start = section.Start // Join writes each size in the fewest bytes.
			require.Equal(t, section, again[i])
		}
	})
}
