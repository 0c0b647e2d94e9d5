package rust

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/config"
	"example.com/gg/internal/language"
	"example.com/gg/internal/operation"
	"example.com/gg/internal/sandbox"
)

// endless has a loop that only an optimiser gets through, between what a test puts on lines 7 and 10.
func endless(t *testing.T, timeout config.Seconds, before, after string) (_ *sandbox.Outcome, marks string) {
	dir := t.TempDir()
	box, err := sandbox.New(sandbox.Options{
		Language: language.Register(New(), language.Parts{}), Workspace: dir,
		Grants: operation.Grants{Capabilities: operation.Capabilities()}, Limits: sandbox.Limits{TimeoutSecs: timeout},
	})
	require.NoError(t, err)
	defer box.Close()
	outcome, err := box.Run(t.Context(), `use std::{hint::black_box, io::Write};
fn mark(path: &str) { std::fs::File::options().create(true).append(true).open(path).unwrap().write_all(b"x").unwrap() }
fn deep(n: u64) -> u64 { black_box(deep(black_box(n) + 1)) + 1 }
fn main() {
    println!("{}", std::fs::exists("marks").unwrap());
    let mut sum = 0_u64;
    `+before+`
    let mut left = black_box(1_u64 << 50); while left > 0 { left -= 1; sum = sum.wrapping_add(3) }
    mark("marks");
    `+after+`
}`)
	require.NoError(t, err)
	written, _ := os.ReadFile(filepath.Join(dir, "marks"))
	return outcome, string(written)
}

func TestALongProgramIsOptimisedAndTakesEffectOnce(t *testing.T) {
	outcome, marks := endless(t, 120, "", `println!("{}", sum >> 50);`)
	require.Nil(t, outcome.Failure)
	assert.Equal(t, []string{"false", "3"}, outcome.Logs)
	assert.Equal(t, "x", marks)
}

func TestAnOptimisedProgramFailsAsADebugBuildWould(t *testing.T) {
	for after, want := range map[string]struct {
		words string
		line  uint32
	}{
		"black_box(sum * sum);":                   {"attempt to multiply with overflow", 10},
		"debug_assert!(sum == 0);":                {"assertion failed: sum == 0", 10},
		"black_box([1][sum as u8 as usize + 1]);": {"index out of bounds", 10},
		"deep(sum);":                              {"stack overflow in deep", 3},
		"vec![1_u8; black_box(1 << 30)].iter().for_each(|b| { black_box(b); });": {"memory", 10},
	} {
		outcome, marks := endless(t, 120, "", after)
		require.NotNil(t, outcome.Failure, after)
		assert.Contains(t, outcome.Failure.Text, want.words)
		require.NotNil(t, outcome.Failure.Location, after)
		assert.EqualValues(t, want.line, outcome.Failure.Location.Line, after)
		assert.Equal(t, "x", marks)
	}
}

func TestAProgramThatHasHadAnEffectIsNotRunAgain(t *testing.T) {
	for before, want := range map[string]string{`mark("marks");`: "x", `mark("/tmp/own");`: "", `gg::files::stat("marks").ok();`: ""} {
		outcome, marks := endless(t, 3, before, "")
		require.NotNil(t, outcome.Failure, before)
		assert.Equal(t, sandbox.SandboxTimeout, outcome.Failure.Type, outcome.Failure.Text)
		assert.Equal(t, want, marks)
	}
}
