package gates_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/gates"
	"example.com/gg/internal/language"
)

var (
	// barredImports start processes or make files, or lead to what does.
	barredImports = []string{
		"os/exec", "syscall", "golang.org/x/sys/unix", "io/ioutil", "plugin", "C", "example.com/gg/internal/launch",
	}
	// barredInOS are the functions of package os that do either, or change what all agents share.
	barredInOS = []string{
		"StartProcess", "TempDir", "MkdirTemp", "CreateTemp", "Mkdir", "MkdirAll", "Create", "OpenFile", "WriteFile", "OpenRoot",
		"CopyFS", "Rename", "Link", "Symlink", "Remove", "RemoveAll", "Truncate", "Chdir", "Setenv",
	}
)

func usesOnlyTheContext(t *testing.T, paths []string) error {
	require.NotEmpty(t, paths)
	var problems gates.Problems
	positions := token.NewFileSet()
	for _, name := range paths {
		file, err := parser.ParseFile(positions, name, nil, parser.SkipObjectResolution)
		require.NoError(t, err)
		var namesOfOS []string
		for _, spec := range file.Imports {
			imported, err := strconv.Unquote(spec.Path.Value)
			require.NoError(t, err)
			local := path.Base(imported)
			if spec.Name != nil {
				local = spec.Name.Name
			}
			if slices.Contains(barredImports, imported) || imported == "os" && local == "." {
				problems.Addf("%s imports %s", positions.Position(spec.Pos()), imported)
			} else if imported == "os" {
				namesOfOS = append(namesOfOS, local)
			}
		}
		for node := range ast.Preorder(file) {
			if selector, ok := node.(*ast.SelectorExpr); ok && slices.Contains(barredInOS, selector.Sel.Name) {
				if owner, ok := selector.X.(*ast.Ident); ok && slices.Contains(namesOfOS, owner.Name) {
					problems.Addf("%s uses os.%s", positions.Position(node.Pos()), selector.Sel.Name)
				}
			}
		}
	}
	return problems.Err()
}

func TestArmsUseOnlyTheContext(t *testing.T) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
		var paths []string
		for _, name := range strings.Fields(gates.Read(t, arm.ID+".sources")) {
			paths = append(paths, filepath.Join("..", name))
		}
		assert.NoError(t, usesOnlyTheContext(t, paths))
	})
}

func TestTheGateCatchesAProcessOrAFile(t *testing.T) {
	assert.EqualError(t, usesOnlyTheContext(t, []string{"testdata/unruly_arm.go.txt"}), strings.Join([]string{
		"testdata/unruly_arm.go.txt:5:2 imports os/exec",
		"testdata/unruly_arm.go.txt:8:15 uses os.MkdirTemp",
	}, "\n"))
}
