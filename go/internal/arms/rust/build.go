package rust

import (
	"strings"

	"example.com/gg/internal/language"
	"example.com/gg/internal/language/compiled"
)

const compileStage = "compile"

func (t *toolchain) Build(ctx *language.Context, source string, modules []language.Module) (compiled.Linked, error) {
	// With several units, LLVM works on one while rustc prepares the next.
	args := []string{programFile, "--emit=obj", "-Ccodegen-units=4"}
	if ctx.Optimise {
		args = append(args, "-Copt-level=3", "-Ccodegen-units=1", "-Coverflow-checks=on")
		// The library's own checks are slow, and only unsafe code can fail them.
		if strings.Contains(source, "debug_assert") || strings.Contains(source, "unsafe") {
			args = append(args, "-Cdebug-assertions=on")
		}
	}
	var crates []string
	for _, module := range modules {
		args, crates = append(args, "--extern="+module.Key+"="+libraryPath(module)), append(crates, libraryPath(module))
	}
	link := t.linker.step(source, crates)
	ctx.Ahead(link)
	defer ctx.Dismiss(link.Stage)
	err := t.run(ctx, compileStage, args...)
	// The next program's rustc loads beside the rest of this turn.
	ctx.Ahead(t.step(compileStage))
	if err != nil {
		return compiled.Linked{}, err
	}
	core, err := runLinker(ctx, link)
	return compiled.Linked{Core: core, Explain: explain}, err
}
