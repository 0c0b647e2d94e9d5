package golang

import (
	"fmt"
	"go/parser"
	"go/token"
	"strconv"
	"strings"

	"example.com/gg/internal/language"
)

// modulePrefix starts the import path of every code module.
const modulePrefix = "lib/"

var moduleStyle = language.ModuleStyle{
	Extensions: []string{".go"},
	Case:       language.FlatCase,
	// The keywords, the predeclared names, the folders that mean something in an import path, and the names of the
	// commonest packages whose path has several parts.
	Reserved: strings.Fields(keywords + ` init any append bool byte cap clear close comparable complex complex128 complex64
		copy delete error false float32 float64 imag int int16 int32 int64 int8 iota len make max min new nil panic print
		println real recover rune string true uint uint16 uint32 uint64 uint8 uintptr
		internal vendor
		atomic base64 big binary bits csv filepath fs heap hex json list md5 rand sha256 template url utf8 xml`),
	Import: `import "` + modulePrefix + `KEY"`,
	Access: "KEY.NAME",
}

// The files in a module's folder, laid out so that the folder can be searched for the import path.
func sourcePath(m language.Module) string {
	return language.ModuleDir(m.Key) + "/" + modulePrefix + m.File()
}

func archivePath(m language.Module) string {
	return language.ModuleDir(m.Key) + "/" + modulePrefix + m.Key + ".a"
}

func (t *toolchain) BuildModule(ctx *language.Context, module language.Module) ([]language.Export, error) {
	if err := ctx.WriteFile(sourcePath(module), []byte(namedByKey(module))); err != nil {
		return nil, err
	}
	if err := t.compile(ctx, modulePrefix+module.Key, sourcePath(module), archivePath(module), nil); err != nil {
		return nil, err
	}
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, module.File(), module.Source, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return nil, &language.Error{Band: language.Syntax, Message: err.Error()}
	}
	return readExports(positions, file), checkDirectives(positions, file)
}

func (*toolchain) Holds(ctx *language.Context, module language.Module) bool {
	return ctx.Holds(archivePath(module))
}

// namedByKey returns a module's source as the package that its key names, since an author cannot know the key.
// The author's own clause becomes a comment on the same line. A missing one is left for the compiler to report.
func namedByKey(module language.Module) string {
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, "", module.Source, parser.PackageClauseOnly)
	if err != nil || file.Name.Name == module.Key {
		return module.Source
	}
	start, end := positions.Position(file.Package).Offset, positions.Position(file.Name.End()).Offset
	clause := strings.ReplaceAll(module.Source[start:end], "*/", "")
	return fmt.Sprintf("%spackage %s /* %s */%s", module.Source[:start], module.Key, clause, module.Source[end:])
}

func (*toolchain) Imports(source string) func(key string) bool {
	// A syntax error leaves the imports above it, and is the compiler's to report.
	file, _ := parser.ParseFile(token.NewFileSet(), "", source, parser.ImportsOnly|parser.SkipObjectResolution)
	imported := map[string]bool{}
	for _, spec := range file.Imports {
		if path, err := strconv.Unquote(spec.Path.Value); err == nil {
			imported[path] = true
		}
	}
	return func(key string) bool { return imported[modulePrefix+key] }
}
