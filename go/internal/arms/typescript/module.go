package typescript

import (
	"errors"
	"fmt"
	"io/fs"
	"regexp"

	"example.com/gg/internal/arms/javascript"
	"example.com/gg/internal/language"
)

// hashbang matches a first line that tsc copies into declarations, and that can stand nowhere else.
var hashbang = regexp.MustCompile(`^#!.*`)

// build is the Built of a module. Its declarations are kept on disk, for tsc.
type build struct {
	// code is what the guest runs.
	code string
	// node is whether its declarations may name a type of Node's.
	node bool
}

// declarationsOf is the file that declares a module to the programs that import it.
func declarationsOf(key string) string { return language.ModuleDir(key) + "/" + key + ".d.ts" }

func (a arm) PrepareModule(ctx *language.Context, module language.Module) (*language.BuiltModule, error) {
	tsc, err := a.checker()
	if err != nil {
		return nil, err
	}
	code, declarations, err := tsc.buildModule(ctx, module)
	if err != nil {
		return nil, err
	}
	exports, err := javascript.DeclaredExports(ctx, module, declarations)
	if err != nil {
		// They would pass for the declarations of the key's last accepted source.
		return nil, errors.Join(err, ctx.ResetModule(module.Key))
	}
	return &language.BuiltModule{Module: module, Exports: exports, Built: build{code, mayUseNode(module.Source)}}, nil
}

// buildModule compiles a module alone and keeps its declarations. JavaScript is not checked, and runs as it is.
func (c checker) buildModule(ctx *language.Context, module language.Module) (code, declarations string, err error) {
	if err := ctx.ResetModule(module.Key); err != nil {
		return "", "", err
	}
	typed := module.Extension != javascript.ModuleExtension
	tsc := c.command(module.File(), "--declaration")
	if !typed {
		tsc = c.command(module.File(), "--declaration", "--emitDeclarationOnly", "--allowJs", "--strict", "false")
	}
	tsc.Args = append(tsc.Args, c.nodeDeclarations(mayUseNode(module.Source))...)
	if err := c.check(ctx, tsc, sourceFile{module.File(), module.Source}); err != nil {
		return "", "", advise(err, javascript.ModulesStandAlone)
	}
	code = javascript.Code(module)
	if typed {
		if code, err = readOutput(ctx, emittedName(module.Key)); err != nil {
			return "", "", err
		}
	}
	if declarations, err = readOutput(ctx, module.Key+".d.ts"); err != nil {
		return "", "", err
	}
	// tsc resolves no file, so the module is declared by its name, as the SDK's are.
	ambient := fmt.Sprintf("declare module %q {\n%s\n}\n", javascript.Specifier(module.Key), hashbang.ReplaceAllString(declarations, ""))
	return code, declarations, ctx.WriteFile(declarationsOf(module.Key), []byte(ambient))
}

// declare returns the file with a module's declarations, which it builds again if it has gone missing.
func (c checker) declare(ctx *language.Context, module language.Module) (string, error) {
	file := declarationsOf(module.Key)
	if _, err := ctx.ReadFile(file); !errors.Is(err, fs.ErrNotExist) {
		return file, err
	}
	_, _, err := c.buildModule(ctx, module)
	return file, language.Rebuilt(module, err)
}
