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
func sourcePath(m language.Module) string { return language.ModuleDir(m.Key) + "/" + m.File() }
func unitPath(m language.Module) string   { return language.ModuleDir(m.Key) + "/unit.cppm" }

func (mode headerMode) interfacePath(m language.Module) string {
	return language.ModuleDir(m.Key) + "/" + mode.name + ".pcm"
}

func (mode headerMode) objectPath(m language.Module) string {
	return language.ModuleDir(m.Key) + "/" + mode.name + ".o"
}

func (a arm) PrepareModule(ctx *language.Context, module language.Module) (*language.BuiltModule, error) {
	tools, err := a.toolchain()
	if err != nil {
		return nil, err
	}
	exports, err := tools.buildModule(ctx, module)
	if err != nil {
		return nil, err
	}
	return &language.BuiltModule{Module: module, Exports: exports}, nil
}

// buildModule fills a module's folder anew.
func (t *toolchain) buildModule(ctx *language.Context, module language.Module) ([]language.Export, error) {
	if err := ctx.ResetModule(module.Key); err != nil {
		return nil, err
	}
	if err := ctx.WriteFile(sourcePath(module), []byte(module.Source)); err != nil {
		return nil, err
	}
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
	step := mode.with("module", "-c", unitPath(module), "-fmodule-output="+mode.interfacePath(module), "-o", mode.objectPath(module))
	return t.run(ctx, step, compilerRejection)
}

// importedModules returns the loaded modules that a program may import. The rest are never named to a tool.
func importedModules(program language.Program) (imported []language.Module) {
	if len(program.Modules) == 0 {
		return nil
	}
	code, _ := mask(program.Source)
	names := map[string]bool{}
	for _, m := range importLine.FindAllStringSubmatch(code, -1) {
		names["lib."+m[1]] = true
	}
	for _, built := range program.Modules {
		if names[moduleName(built.Key)] {
			imported = append(imported, built.Module)
		}
	}
	return imported
}

// restore rebuilds a module whose folder no longer holds a build of its source.
func (t *toolchain) restore(ctx *language.Context, module language.Module) error {
	source, err := ctx.ReadFile(sourcePath(module))
	if err == nil && string(source) == module.Source && (t.quick.holds(ctx, module) || t.textual.holds(ctx, module)) {
		return nil
	}
	_, err = t.buildModule(ctx, module)
	return language.Rebuilt(module, err)
}

// holds reports whether a module is built in this mode.
func (mode headerMode) holds(ctx *language.Context, module language.Module) bool {
	return ctx.Holds(unitPath(module), mode.interfacePath(module), mode.objectPath(module))
}
