package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bazelbuild/rules_go/go/runfiles"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/language/catalogue"
)

const sample = `
/// Plan work.
pub mod tasks {
    /// A failure.
    #[derive(Debug)]
    pub struct Fault { code: u8 }
    impl Fault {
        /// Why.
        pub fn code(&self) -> u8 { self.code }
    }
    /// A change.
    #[derive(Default)]
    pub enum Edit<'a> {
        /// None at all.
        #[default]
        Keep,
        /// A new
        /// value.
        Set(&'a str),
    }
    /// Extras.
    #[derive(Default)]
    pub struct Options<'a> {
        /// Details.
        pub description: Edit<'a>,
    }
    /// A task.
    pub struct Task {}
    impl Task {
        /// Adds it again.
        #[doc(alias = "tasks.add_task")]
        #[track_caller]
        pub fn again(&self) -> Result<(), Fault> { todo!() }
    }
    /// Adds a task.
    ///
    /// It starts
    /// pending.
    ///
    /// # Arguments
    ///
    /// * ~ids~ - Its names, of
    ///   any length.
    /// * ~options~ - The rest.
    ///
    /// # Errors
    ///
    /// If it is full.
    ///
    /// # Examples
    ///
    /// ~~~
    /// let a = 1;
    ///
    /// let b = 2;
    /// ~~~
    #[doc(alias = "tasks.add_task")]
    #[track_caller]
    pub fn add_task(ids: &[&str], options: Options) -> Result<Vec<Task>, Fault> { todo!() }
    #[doc(hidden)]
    pub fn hidden() {}
}
pub use tasks::Fault;
`

// reflected reflects a crate in whose source ~ stands for a backtick, and validates the catalogue.
func reflected(t *testing.T, source string) (*catalogue.Catalogue, error) {
	rustdoc, err := runfiles.Rlocation(os.Getenv("RUSTDOC"))
	require.NoError(t, err)
	root, set := filepath.Join(t.TempDir(), "lib.rs"), filepath.Join(t.TempDir(), "libraries.txt")
	require.NoError(t, os.WriteFile(root, []byte(strings.ReplaceAll(source, "~", "`")), 0o644))
	require.NoError(t, os.WriteFile(set, []byte("[Text]\nregex base64\n"), 0o644))
	c, err := reflectSDK(rustdoc, root, "", set)
	if err != nil {
		return nil, err
	}
	return c, c.Validate()
}

func TestACrateIsReflected(t *testing.T) {
	c, err := reflected(t, sample)
	require.NoError(t, err)
	assert.Equal(t, []catalogue.LibraryGroup{{Heading: "Text", Names: []string{"regex", "base64"}}}, c.Libraries)
	assert.Equal(t, []catalogue.Module{
		{ID: "tasks", Path: "gg::tasks", Prose: catalogue.Prose{Brief: "Plan work."}, Import: "use gg::tasks;"},
	}, c.Modules)

	require.Len(t, c.Functions, 2)
	assert.Equal(t, catalogue.Function{
		Operation: "tasks.add_task", Module: "tasks", Kind: catalogue.KindFunction, Name: "add_task", FQN: "gg::tasks::add_task",
		Prose: catalogue.Prose{
			Brief:  "Adds a task.",
			Detail: "It starts pending.\n\nErrors: If it is full.\n\n```rust\nlet a = 1;\n\nlet b = 2;\n```",
		},
		Signatures: []catalogue.Signature{{
			Text: "fn gg::tasks::add_task(ids: &[&str], options: gg::tasks::Options<'_>) -> Result<Vec<gg::tasks::Task>, gg::tasks::Fault>",
			Parameters: []catalogue.Parameter{
				{Name: "ids", Type: "&[&str]", Passed: catalogue.ByPosition, Description: "Its names, of any length."},
				{Name: "options", Type: "gg::tasks::Options<'_>", Passed: catalogue.ByPosition, Description: "The rest.", Fields: []catalogue.Parameter{
					{Name: "description", Type: "gg::tasks::Edit<'a>", Optional: true, Passed: catalogue.ByName, Description: "Details."},
				}},
			},
		}},
		Returns: []string{"gg::tasks::Task"}, Types: []string{"gg::tasks::Options", "gg::tasks::Edit"}, Throws: []string{"gg::tasks::Fault"},
	}, c.Functions[0])
	assert.Equal(t, "gg::tasks::add_task", c.Functions[1].AliasOf)
	assert.Equal(t, "fn gg::tasks::Task::again(&self) -> Result<(), gg::tasks::Fault>", c.Functions[1].Signatures[0].Text)

	require.Len(t, c.Types, 4)
	assert.Equal(t, "// Implements Debug\npub struct Fault { /* private fields */ }\nimpl Fault {\n    pub fn code(&self) -> u8;\n}", c.Types[0].Declaration)
	assert.Equal(t, "// Implements Default\npub enum Edit<'a> {\n    Keep,\n    Set(&'a str),\n}", c.Types[1].Declaration)
	assert.Equal(t, catalogue.Member{Name: "Set", Type: "&'a str", Description: "A new value."}, c.Types[1].Members[1])
	assert.Equal(t, []string{"gg::tasks::Edit"}, c.Types[2].Types)
	assert.Equal(t, []string{"gg::tasks::Task::again"}, c.Types[3].Methods)
}

func TestFaultsAreRefused(t *testing.T) {
	for problem, change := range map[string][2]string{
		"which it does not take":        {"~ids~", "~names~"},
		`"options" is undocumented`:     {"/// * ~options~ - The rest.", "///"},
		"needs #[track_caller]":         {"#[track_caller]", ""},
		"names no operation":            {`#[doc(alias = "tasks.add_task")]`, ""},
		"which no function binds":       {"tasks.add_task", "tasks.other"},
		"runs on past the first line":   {"/// Adds a task.", "/// Adds\n/// a task."},
		"does not return a Result":      {"Result<Vec<Task>, Fault>", "Vec<Task>"},
		"cannot spell":                  {"&[&str]", "impl AsRef<str>"},
		"has named fields":              {"Set(&'a str)", "Set { text: &'a str }"},
		"struct without named fields":   {"Task {}", "Task;"},
		"no place for this kind of":     {"pub use tasks::Fault;", "pub const LIMIT: u8 = 1;"},
		"unresolved link to `Invented`": {"/// A task.", "/// An [Invented]."},
	} {
		_, err := reflected(t, strings.Replace(sample, change[0], change[1], 1))
		assert.ErrorContains(t, err, problem)
	}
}
