package rust

import (
	"strings"

	"example.com/gg/internal/language"
)

const reservedWords = `abstract as async await become box break const continue crate do dyn else enum extern false final fn
	for gen if impl in let loop macro match mod move mut override priv pub ref return self static struct super trait true try
	type typeof unsafe unsized use virtual where while yield`

var moduleStyle = language.ModuleStyle{
	Extensions: []string{".rs"},
	Case:       language.SnakeCase,
	// Besides the keywords, the crates and tools that every program has.
	Reserved: strings.Fields(reservedWords + ` alloc clippy core diagnostic gg_shell gg_tools panic_abort proc_macro
		rustfmt std test`),
	Import: "extern crate KEY;",
	Access: "KEY::NAME",
}

// sourcePath is the copy of the source that a module's library was built from.
func sourcePath(m language.Module) string { return language.ModuleDir(m.Key) + "/" + m.File() }

func (a arm) PrepareModule(ctx *language.Context, module language.Module) (*language.BuiltModule, error) {
	tools, err := a.toolchain()
	if err != nil {
		return nil, err
	}
	if err := tools.buildModule(ctx, module); err != nil {
		return nil, err
	}
	return &language.BuiltModule{Module: module, Exports: readExports(module.Source)}, nil
}

// buildModule fills a module's folder anew.
func (t *toolchain) buildModule(ctx *language.Context, module language.Module) error {
	if err := ctx.ResetModule(module.Key); err != nil {
		return err
	}
	if err := ctx.WriteFile(module.File(), []byte(module.Source)); err != nil {
		return err
	}
	if err := t.compileModule(ctx, module); err != nil {
		return err
	}
	return ctx.WriteFile(sourcePath(module), []byte(module.Source))
}

// restore rebuilds a module whose folder no longer holds a build of its source.
func (t *toolchain) restore(ctx *language.Context, module language.Module) error {
	source, _ := ctx.ReadFile(sourcePath(module))
	if ctx.Holds(libraryPath(module)) && string(source) == module.Source {
		return nil
	}
	return language.Rebuilt(module, t.buildModule(ctx, module))
}
