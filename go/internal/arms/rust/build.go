package rust

import "example.com/gg/internal/language"

const wasmFile = "program.wasm"

// build compiles a program and links it, with the code modules that it imports, into a core module.
func (t *toolchain) build(ctx *language.Context, program language.Program) ([]byte, error) {
	args := append([]string{programFile, "-o", wasmFile}, t.link...)
	for _, module := range importedModules(program) {
		if err := t.restore(ctx, module); err != nil {
			return nil, err
		}
		args = append(args, "--extern="+module.Key+"="+libraryPath(module))
	}
	if err := ctx.WriteFile(programFile, []byte(program.Source)); err != nil {
		return nil, err
	}
	if err := t.run(ctx, "compile", args...); err != nil {
		return nil, err
	}
	return ctx.ReadFile(wasmFile)
}

// compileModule makes the crate at libraryPath from the module's file in the working directory.
func (t *toolchain) compileModule(ctx *language.Context, module language.Module) error {
	return t.run(ctx, "module", module.File(), t.module, "--crate-type=rlib", "--crate-name="+module.Key, "-o", libraryPath(module))
}

func libraryPath(m language.Module) string {
	return language.ModuleDir(m.Key) + "/lib" + m.Key + ".rlib"
}
