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

func libraryPath(m language.Module) string {
	return language.ModuleDir(m.Key) + "/lib" + m.Key + ".rlib"
}

func (t *toolchain) BuildModule(ctx *language.Context, module language.Module) ([]language.Export, error) {
	if err := ctx.WriteFile(module.File(), []byte(module.Source)); err != nil {
		return nil, err
	}
	if err := t.run(ctx, "module", module.File(), t.module, "-Ccodegen-units=1",
		"--crate-type=rlib", "--crate-name="+module.Key, "-o", libraryPath(module)); err != nil {
		return nil, err
	}
	return readExports(module.Source), nil
}

func (*toolchain) Holds(ctx *language.Context, module language.Module) bool {
	return ctx.Holds(libraryPath(module))
}
