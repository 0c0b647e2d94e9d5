package heal_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/agent/heal"
	"example.com/gg/internal/arms/cpp"
	"example.com/gg/internal/arms/javascript"
	"example.com/gg/internal/arms/python"
	"example.com/gg/internal/arms/typescript"
	"example.com/gg/internal/config"
	"example.com/gg/internal/language"
)

var (
	defaults = config.Default().Healing
	arms     = map[string]*language.Registered{
		"cpp": language.Register(cpp.New(), language.Parts{}), "py": language.Register(python.New(), language.Parts{}),
		"js": language.Register(javascript.New(), language.Parts{}), "ts": language.Register(typescript.New(), language.Parts{}),
	}
)

func TestReplies(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/replies.txtar")
	require.NoError(t, err)
	for i, file := range archive.Files {
		if file.Name == "program" {
			continue
		}
		t.Run(file.Name, func(t *testing.T) {
			arm, reply, want := arms[strings.Fields(file.Name)[0]], string(file.Data), string(file.Data)
			if i+1 < len(archive.Files) && archive.Files[i+1].Name == "program" {
				// ∎ marks a program that has no last line break.
				want = strings.TrimSuffix(string(archive.Files[i+1].Data), "∎\n")
			}
			got, applied := heal.Heal(reply, arm, defaults)
			assert.Equal(t, want, got)
			assert.Equal(t, want == reply, len(applied) == 0, "applied %v", applied)

			crlf := strings.NewReplacer("\n", "\r\n").Replace
			got, _ = heal.Heal("\ufeff"+crlf(reply), arm, defaults)
			assert.Equal(t, crlf(want), strings.TrimPrefix(got, "\ufeff"), "with CRLF and a byte order mark")
		})
	}
}

func TestAQuoteBeforeSeveralCharactersOpensNoCharacterLiteral(t *testing.T) {
	arm := language.Register(cpp.New(), language.Parts{})
	arm.Lexicon.Literals = []language.Literal{
		{Open: `"`, Close: `"`, Multiline: true, Escapes: true},
		{Open: "'", Close: "'", Escapes: true, Character: true},
	}
	for _, first := range []string{`const text: &'static str = "it's`, `const text = ('"', '\'', 'é', "`} {
		program := first + "\n```\nSome words here.\n\";\n"
		got, _ := heal.Heal("```cpp\n"+program+"```\n", arm, defaults)
		assert.Equal(t, program, got)
	}
}

func TestEachStepHasItsSwitchButReasoning(t *testing.T) {
	const once = "```\nSo it goes.\nx()\n```\n"
	for _, c := range []struct {
		steps   config.Healing
		want    string
		applied []string
	}{
		{config.Healing{}, once + once, nil},
		{defaults, once + once, nil},
		{config.Healing{DropDoubledResponse: true, StripProse: true}, once, []string{heal.DropDoubledResponse}},
		{config.Healing{DropDoubledResponse: true, StripFences: true}, "So it goes.\nx()\n", []string{heal.DropDoubledResponse, heal.StripFences}},
		{config.Healing{DropDoubledResponse: true, StripFences: true, StripProse: true}, "x()\n", []string{heal.DropDoubledResponse, heal.StripFences, heal.StripProse}},
	} {
		got, applied := heal.Heal("<think>y</think>"+once+once, arms["py"], c.steps)
		assert.Equal(t, c.want, got)
		assert.Equal(t, append([]string{heal.StripReasoning}, c.applied...), applied)
	}
}

func TestAReplyThatNeedsAFifthPassLosesOnlyItsReasoning(t *testing.T) {
	reply := "x\n"
	for depth := 1; depth <= 5; depth++ {
		fence := strings.Repeat("`", 2+depth) + "\n"
		reply = fence + reply + fence
		got, applied := heal.Heal("<think>y</think>"+reply, arms["py"], defaults)
		if depth < 5 {
			assert.Equal(t, "x\n", got)
		} else {
			assert.Equal(t, reply, got)
			assert.Equal(t, []string{heal.StripReasoning}, applied)
		}
	}
}

// fragments are all that healing looks for, to be put together in any order.
var fragments = []string{
	"\n", "\n", "\n", "\r\n", " ", "    ", "\ufeff", "\xff", "```", "```\n", "````", "~~~", "```python\n", "```ts\n", "```cpp\n", "json",
	"<think>", "</think>", "<thi", "nk>", `"`, `"""`, "'", "`", "${", "}", `\`, `\"`, "/", "/*", "*/", "//", "#", `R"x(`, `)x"`,
	"Here is the program:", "Done.", "It's ", "> ", "- ", "x = ", "f(1);", "import a", "é",
}

func TestHealingOnlyDeletesAndIsIdempotent(t *testing.T) {
	for name, arm := range arms {
		random := rand.New(rand.NewPCG(1, 2))
		changed := 0
		for range 20_000 {
			var reply string
			for range random.IntN(24) {
				reply += fragments[random.IntN(len(fragments))]
			}
			reply = strings.Repeat(reply, 1+random.IntN(2))
			steps := config.Healing{StripFences: random.IntN(4) > 0, StripProse: random.IntN(4) > 0, DropDoubledResponse: random.IntN(2) > 0}
			once, _ := heal.Heal(reply, arm, steps)
			twice, applied := heal.Heal(once, arm, steps)
			require.True(t, subsequence(once, reply), "%s: %q became %q", name, reply, once)
			require.Equal(t, once, twice, "%s: %q", name, reply)
			require.Empty(t, applied)
			if once != reply {
				changed++
			}
		}
		assert.Greater(t, changed, 4000)
	}
}

func subsequence(part, whole string) bool {
	for i := range len(part) {
		at := strings.IndexByte(whole, part[i])
		if at < 0 {
			return false
		}
		whole = whole[at+1:]
	}
	return true
}

// floods would each take minutes at a mebibyte, and so outlast the test, if any search were repeated.
var floods = []string{
	"\n", "`", `\"`, "/*", "`${", "${`", "\\`${", `R"x(`, "```\n", " ```", "<think></think>", "a. <think></think>", "</think>", " <think>", "Some words. ", "'s ", " /",
}

func flood(unit string, size int) string {
	return "think ``` x\nx = " + strings.Repeat(unit, size/len(unit))
}

func TestAMebibyteOfAnythingHeals(t *testing.T) {
	for _, unit := range floods {
		for _, name := range []string{"js", "cpp"} {
			reply := flood(unit, 1<<20)
			got, _ := heal.Heal(reply, arms[name], defaults)
			assert.True(t, subsequence(got, reply), "%q", unit)
		}
	}
}

// BenchmarkFloods shows the same rate at both sizes if time is linear.
func BenchmarkFloods(b *testing.B) {
	for _, unit := range floods {
		for _, size := range []int{1 << 17, 1 << 20} {
			b.Run(fmt.Sprintf("%q/%d", unit, size), func(b *testing.B) {
				reply := flood(unit, size)
				b.SetBytes(int64(len(reply)))
				for b.Loop() {
					heal.Heal(reply, arms["js"], defaults)
				}
			})
		}
	}
}
