package cpp

import (
	"errors"
	"regexp"
	"strings"

	"example.com/gg/internal/language"
)

const moduleExtension = ".hpp"

var moduleStyle = language.ModuleStyle{
	Extensions: []string{moduleExtension},
	Case:       language.SnakeCase,
	// The keywords, the lower-case macros of the library set, and the namespaces that lib::KEY would hide from a module.
	Reserved: strings.Fields(`alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t
		char32_t class co_await co_return co_yield compl concept const const_cast consteval constexpr constinit continue
		decltype default delete do double dynamic_cast else enum explicit export extern false float for friend goto if
		inline int long mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected public
		register reinterpret_cast requires return short signed sizeof static static_assert static_cast struct switch
		template this thread_local throw true try typedef typeid typename union unsigned using virtual void volatile
		wchar_t while xor xor_eq
		errno math_errhandling stderr stdin stdout
		gg lib std`),
	Import:     "import lib.KEY;",
	Access:     "lib::KEY::NAME",
	ImportKeys: map[string]string{"module": "Module", "import": "Import"},
}

var importLine = regexp.MustCompile(`\bimport[\s\\]+lib[\s\\]*\.[\s\\]*(\w+)`)

// The files in a module's folder. Each headerMode adds an interface and an object.
func unitPath(m language.Module) string { return language.ModuleDir(m.Key) + "/unit.cppm" }

func (mode headerMode) interfacePath(m language.Module) string {
	return language.ModuleDir(m.Key) + "/" + mode.name + ".pcm"
}

func (mode headerMode) objectPath(m language.Module) string {
	return language.ModuleDir(m.Key) + "/" + mode.name + ".o"
}

func (t *toolchain) BuildModule(ctx *language.Context, module language.Module) ([]language.Export, error) {
	exports, err := t.buildUnit(ctx, t.quick, module)
	var failed *language.Error
	if !errors.As(err, &failed) || failed.Band != language.Compile {
		return exports, err
	}
	// Compiled as the plain file that it is, it gets diagnostics that show nothing of the wrapper.
	if err := ctx.WriteFile(module.File(), []byte(module.Source)); err != nil {
		return nil, err
	}
	if err := t.run(ctx, t.textual.with("module", "-fsyntax-only", "-include", "gg.hpp", "-xc++", module.File()), compilerRejection); err != nil {
		return nil, err
	}
	return t.buildUnit(ctx, t.textual, module)
}

// buildUnit reads a module's declarations, and then precompiles it.
func (t *toolchain) buildUnit(ctx *language.Context, mode headerMode, module language.Module) ([]language.Export, error) {
	unit := interfaceUnit(module)
	if err := ctx.WriteFile(unitPath(module), []byte(unit)); err != nil {
		return nil, err
	}
	var tree dump
	parse := mode.with("exports", "-fsyntax-only", "-fparse-all-comments", "-DGG_READING_EXPORTS",
		"-Xclang=-ast-dump=json", "-Xclang=-ast-dump-filter=lib::"+module.Key, unitPath(module))
	parse.Stdout = &tree
	if err := t.run(ctx, parse, compilerRejection); err != nil {
		return nil, err
	}
	namespace, err := tree.namespace(module.Key)
	if err != nil {
		return nil, err
	}
	if shared := shareState(unit, namespace); shared != unit {
		if err := ctx.WriteFile(unitPath(module), []byte(shared)); err != nil {
			return nil, err
		}
	}
	return readExports(unitText(unit), namespace), t.precompile(ctx, mode, module)
}

func (t *toolchain) precompile(ctx *language.Context, mode headerMode, module language.Module) error {
	// With its source inside it, the interface still serves in another folder.
	step := mode.with("module", "-c", unitPath(module), "-Xclang=-fmodules-embed-all-files", "-fmodule-output="+mode.interfacePath(module), "-o", mode.objectPath(module))
	return t.run(ctx, step, compilerRejection)
}

func (*toolchain) Imports(source string) func(key string) bool {
	code, _ := mask(source)
	names := map[string]bool{}
	for _, m := range importLine.FindAllStringSubmatch(code, -1) {
		names["lib."+m[1]] = true
	}
	return func(key string) bool { return names[moduleName(key)] }
}

func (t *toolchain) Holds(ctx *language.Context, module language.Module) bool {
	return t.quick.holds(ctx, module) || t.textual.holds(ctx, module)
}

// holds reports whether a module is built in this mode.
func (mode headerMode) holds(ctx *language.Context, module language.Module) bool {
	return ctx.Holds(unitPath(module), mode.interfacePath(module), mode.objectPath(module))
}
