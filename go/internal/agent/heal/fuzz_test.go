package heal

import (
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/arms/cpp"
	golang "example.com/gg/internal/arms/go"
	"example.com/gg/internal/arms/javascript"
	"example.com/gg/internal/arms/python"
	"example.com/gg/internal/arms/rust"
	"example.com/gg/internal/arms/typescript"
	"example.com/gg/internal/base/fuzztest"
	"example.com/gg/internal/config"
	"example.com/gg/internal/language"
)

func FuzzHeal(f *testing.F) {
	archive, err := txtar.ParseFile("testdata/replies.txtar")
	require.NoError(f, err)
	var replies []string
	for _, file := range archive.Files {
		if file.Name != "program" {
			replies = append(replies, string(file.Data))
		}
	}
	fuzztest.Seed(f, replies)
	var all []*language.Registered
	for _, arm := range []language.Arm{cpp.New(), golang.New(), javascript.New(), python.New(), rust.New(), typescript.New()} {
		all = append(all, language.Register(arm, language.Parts{}))
	}
	defaults := config.Default().Healing
	f.Fuzz(func(t *testing.T, reply string) {
		for _, arm := range all {
			program, applied := Heal(reply, arm, defaults)
			require.Equal(t, program == reply, len(applied) == 0, "%s: applied %v", arm.ID, applied)
			rest, found := reply, true
			for i := range len(program) {
				_, rest, found = strings.Cut(rest, program[i:i+1])
				require.True(t, found, "%s: healing did more than delete: %q", arm.ID, program)
			}
			again, _ := Heal(program, arm, defaults)
			require.Equal(t, program, again, "%s: a second healing", arm.ID)
		}
	})
}
