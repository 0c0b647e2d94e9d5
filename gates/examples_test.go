package gates_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"

	"example.com/gg/gates"
	"example.com/gg/internal/language"
	"example.com/gg/internal/language/catalogue"
	"example.com/gg/internal/operation"
	"example.com/gg/internal/operation/apierror"
	"example.com/gg/internal/registry"
	"example.com/gg/internal/sandbox"
)

// example is source that a reader is shown.
type example struct {
	where, source string
	// bare allows statements without a program around them.
	bare bool
}

func names(arm *language.Registered, info string) bool {
	return strings.EqualFold(info, arm.ID) || slices.Contains(arm.Extensions, "."+strings.ToLower(info))
}

// fenced returns the blocks of some Markdown whose info string is wanted.
func fenced(t *testing.T, where, markdown string, wanted func(info string) bool) (found []example) {
	source := []byte(markdown)
	require.NoError(t, ast.Walk(goldmark.DefaultParser().Parse(text.NewReader(source)), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if block, ok := node.(*ast.FencedCodeBlock); ok && entering && block.Lines().Len() > 0 {
			var info string
			if block.Info != nil {
				info = string(block.Info.Value(source))
			}
			if wanted(info) {
				line := 1 + strings.Count(markdown[:block.Lines().At(0).Start], "\n")
				found = append(found, example{where: fmt.Sprintf("%s:%d", where, line), source: string(block.Lines().Value(source))})
			}
		}
		return ast.WalkContinue, nil
	}))
	return found
}

// forPeople returns the arm's examples in the manual and in examples/ under root.
func forPeople(t *testing.T, arm *language.Registered, root string) (found []example) {
	for _, top := range []string{"README.md", "docs", "examples"} {
		require.NoError(t, fs.WalkDir(os.DirFS(root), top, func(name string, entry fs.DirEntry, err error) error {
			switch extension := filepath.Ext(name); {
			case name == "examples/stdio": // It drives gg from outside, and is no program.
				return fs.SkipDir
			case err != nil || entry.IsDir():
			case extension == ".md":
				found = append(found, fenced(t, name, gates.Read(t, filepath.Join(root, name)), func(info string) bool { return names(arm, info) })...)
			case slices.Contains(arm.Extensions, extension):
				found = append(found, example{where: name, source: gates.Read(t, filepath.Join(root, name))})
			}
			return err
		}))
	}
	return found
}

// forModels returns the examples in the arm's segment and in every string of its catalogue.
func forModels(t *testing.T, arm *language.Registered) (found []example) {
	// Whichever language a block claims to be in, this arm's model will copy it.
	code := func(info string) bool {
		return info == "" || slices.ContainsFunc(registry.All(), func(arm *language.Registered) bool { return names(arm, info) })
	}
	var visit func(where string, value any)
	visit = func(where string, value any) {
		switch value := value.(type) {
		case string:
			for _, block := range fenced(t, where, value, code) {
				block.bare = true
				found = append(found, block)
			}
		case []any:
			for _, item := range value {
				visit(where, item)
			}
		case map[string]any:
			for _, key := range []string{"path", "fqn"} {
				if name, ok := value[key].(string); ok {
					where = name
				}
			}
			for _, field := range value {
				visit(where, field)
			}
		}
	}
	var entries any
	require.NoError(t, json.Unmarshal([]byte(arm.CatalogueJSON), &entries))
	visit("the catalogue", entries)
	visit("the segment", arm.Segment)
	return found
}

var slot = regexp.MustCompile(`(?m)^([ \t]*)EXAMPLE\r?\n`)

// framed puts statements into the arm's example program, at the indentation of its slot.
func framed(t *testing.T, arm *language.Registered, statements string) string {
	frame := gates.Program(t, arm, "example")
	m := slot.FindStringSubmatch(frame)
	require.NotNil(t, m, "example%s has no line EXAMPLE", arm.Extensions[0])
	var indented strings.Builder
	for line := range strings.Lines(statements) {
		indented.WriteString(m[1] + line)
	}
	return slot.ReplaceAllLiteralString(frame, indented.String())
}

var errFarEnough = errors.New("the example reached an operation that it was not granted")

// untilRefused stops an example at its first call of what the gate withholds, such as a shell command.
type untilRefused struct{}

func (untilRefused) Started() error { return nil }

func (untilRefused) Called(string, []any) error { return nil }

func (untilRefused) Returned(_ string, failure *apierror.Error) error {
	if failure != nil && failure.Code == apierror.Unavailable {
		return errFarEnough
	}
	return nil
}

// compiles asks the arm's checker. Where there is none, only running a program can tell.
func compiles(t *testing.T, arm *language.Registered, source string) error {
	if arm.Checker != "" {
		var workspace language.Workspace
		_, err := arm.Arm.Prepare(language.NewContext(t.Context(), &workspace), language.Program{Source: source})
		return errors.Join(err, workspace.Close())
	}
	harmless := slices.DeleteFunc(operation.Capabilities(), func(c operation.Capability) bool { return c == operation.Shell })
	outcome, err := gates.Open(t, sandbox.Options{
		Language: arm, Grants: operation.Grants{Capabilities: harmless}, Observer: untilRefused{},
	}).Run(t.Context(), source)
	switch {
	case errors.Is(err, errFarEnough):
		return nil
	case err == nil && outcome.Failure != nil && outcome.Failure.Type != sandbox.ProgramAPIError:
		return errors.New(outcome.Failure.Text)
	}
	return err
}

func allCompile(t *testing.T, arm *language.Registered, examples []example) error {
	var problems gates.Problems
	for _, e := range examples {
		var err error
		if !e.bare {
			err = compiles(t, arm, e.source)
		} else if err = compiles(t, arm, framed(t, arm, e.source)); err != nil && compiles(t, arm, e.source) == nil {
			err = nil
		}
		if err != nil {
			problems.Addf("the example at %s: %w", e.where, err)
		}
	}
	return problems.Err()
}

func TestEveryExampleCompiles(t *testing.T) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
		examples := append(forPeople(t, arm, ".."), forModels(t, arm)...)
		require.NotEmpty(t, examples, "the arm has no example at all")
		t.Logf("%d examples", len(examples))
		assert.NoError(t, allCompile(t, arm, examples))
	})
}

func TestTheGateCatchesABrokenExampleInEachPlace(t *testing.T) {
	const broken = "no language ) accepts this\n"
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
		block := func(info string) string { return "Write:\n\n```" + info + "\n" + broken + "```\n" }
		root := t.TempDir()
		require.NoError(t, os.CopyFS(root, fstest.MapFS{
			"README.md":                           {Data: []byte(block(arm.ID))},
			"docs/guide.md":                       {Data: []byte(block(arm.ID+" excerpt") + block(arm.Extensions[0][1:]))},
			"examples/sample" + arm.Extensions[0]: {Data: []byte(broken)},
		}))
		planted := gates.WithCatalogue(t, arm, func(c *catalogue.Catalogue) {
			*c = catalogue.Catalogue{Functions: []catalogue.Function{{FQN: "sample.function", Prose: catalogue.Prose{Detail: block("")}}}}
		})
		planted.Segment = block(arm.ID)

		problems := allCompile(t, arm, append(forPeople(t, arm, root), forModels(t, planted)...))
		for _, where := range []string{"README.md:4", "docs/guide.md:9", "examples/sample", "sample.function:4", "the segment:4"} {
			assert.ErrorContains(t, problems, "the example at "+where)
		}
		assert.NotContains(t, fmt.Sprint(problems), "docs/guide.md:4")
	})
}
