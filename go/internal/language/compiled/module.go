package compiled

import "example.com/gg/internal/language"

// PrepareModule builds a code module in its own folder.
func (a Arm) PrepareModule(ctx *language.Context, module language.Module) (*language.BuiltModule, error) {
	tools, err := a.toolchain()
	if err != nil {
		return nil, err
	}
	exports, err := ctx.BuildOnce(module, []language.Tree{a.spec.CompilerTree, a.spec.GuestTree}, func() ([]language.Export, error) {
		return buildModule(ctx, tools, module)
	})
	if err != nil {
		return nil, err
	}
	return &language.BuiltModule{Module: module, Exports: exports}, nil
}

// builtFrom is a copy of the source that a module's folder holds a build of. It is written last, so a failure leaves none.
func builtFrom(m language.Module) string { return language.ModuleDir(m.Key) + "/" + m.File() }

func buildModule(ctx *language.Context, tools Toolchain, module language.Module) ([]language.Export, error) {
	if err := ctx.ResetModule(module.Key); err != nil {
		return nil, err
	}
	exports, err := tools.BuildModule(ctx, module)
	if err != nil {
		return nil, err
	}
	return exports, ctx.WriteFile(builtFrom(module), []byte(module.Source))
}

// importedModules returns the loaded modules that a program imports, and builds again any whose build is gone or stale.
// The rest are never named to a tool.
func importedModules(ctx *language.Context, tools Toolchain, program language.Program) (imported []language.Module, _ error) {
	if len(program.Modules) == 0 {
		return nil, nil
	}
	imports := tools.Imports(program.Source)
	for _, built := range program.Modules {
		module := built.Module
		if !imports(module.Key) {
			continue
		}
		if source, err := ctx.ReadFile(builtFrom(module)); err != nil || string(source) != module.Source || !tools.Holds(ctx, module) {
			if _, err := buildModule(ctx, tools, module); err != nil {
				return nil, language.Rebuilt(module, err)
			}
		}
		imported = append(imported, module)
	}
	return imported, nil
}
