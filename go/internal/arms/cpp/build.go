package cpp

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"example.com/gg/internal/language"
	"example.com/gg/internal/language/compiled"
)

func (t *toolchain) Build(ctx *language.Context, source string, modules []language.Module) (compiled.Linked, error) {
	if !mayDefineMain(source) {
		return compiled.Linked{}, errNoMain()
	}
	ctx.Ahead(t.link)
	defer ctx.Dismiss(t.link.Stage)
	mode, err := t.compile(ctx, modules)
	if err != nil {
		return compiled.Linked{}, err
	}
	err = t.linkProgram(ctx, mode, modules)
	if rejected, ok := errors.AsType[*language.Error](err); ok && clashWithLibc.MatchString(rejected.Message) {
		// The header module gives C linkage to a program's own abs(int), though no header that declares one is included.
		// Where one is, the program's definition replaces libc's, as it would natively.
		if err = t.compileTextually(ctx, modules); err == nil {
			err = t.linkProgram(ctx, t.textual, modules, "--allow-multiple-definition")
		}
	}
	if err != nil {
		return compiled.Linked{}, err
	}
	core, err := ctx.ReadFile(moduleFile)
	return compiled.Linked{Core: core, Explain: explain}, err
}

var clashWithLibc = regexp.MustCompile(`duplicate symbol: .*\n.*\n>>> defined in .*/libc\.a\(`)

// linkProgram links the objects that were compiled in a mode.
func (t *toolchain) linkProgram(ctx *language.Context, mode headerMode, modules []language.Module, flags ...string) error {
	link, fileNames := t.link, []string{}
	for _, flag := range flags {
		link.Stdin = fmt.Appendln(link.Stdin, flag)
	}
	for _, module := range modules {
		// As a library's member, an object stays out if its import was in a branch that the preprocessor skipped.
		link.Stdin = fmt.Appendf(link.Stdin, "--start-lib\n%s\n--end-lib\n", mode.objectPath(module))
		fileNames = append(fileNames, mode.objectPath(module), module.File())
	}
	return t.run(ctx, link, func(output string) *language.Error {
		return linkerRejection(strings.NewReplacer(fileNames...).Replace(output))
	})
}

// compile makes the program's object, and returns the mode that accepted it.
func (t *toolchain) compile(ctx *language.Context, modules []language.Module) (headerMode, error) {
	dir, err := ctx.Dir()
	if err != nil {
		return headerMode{}, err
	}
	// The next turn's compiler loads while this turn links.
	defer ctx.Ahead(t.quick.program(dir, nil))
	if !slices.ContainsFunc(modules, func(m language.Module) bool { return !t.quick.holds(ctx, m) }) {
		if out, err := ctx.Run(t.quick.program(dir, modules)); err != nil || out.Code == 0 {
			return t.quick, err
		}
	}
	// The header module's errors speak of a module that the author never asked for. The headers have the last word.
	return t.textual, t.compileTextually(ctx, modules)
}

// compileTextually makes the program's object without the header module.
func (t *toolchain) compileTextually(ctx *language.Context, modules []language.Module) error {
	dir, err := ctx.Dir()
	if err != nil {
		return err
	}
	for _, module := range modules {
		if !t.textual.holds(ctx, module) {
			err = errors.Join(err, language.Rebuilt(module, t.precompile(ctx, t.textual, module)))
		}
	}
	if err != nil {
		return err
	}
	return t.run(ctx, t.textual.program(dir, modules), compilerRejection)
}

// program is the command that compiles the program.
func (mode headerMode) program(dir string, modules []language.Module) language.Compiler {
	// An interface holds its author's file name as a path in the working directory.
	step := mode.with("compile", "-c", programFile, "-o", objectFile, "-ffile-prefix-map="+dir+"/=", lateArguments)
	for _, module := range modules {
		step.Stdin = fmt.Appendf(step.Stdin, "-fmodule-file=%s=%s\n", moduleName(module.Key), mode.interfacePath(module))
	}
	if slices.ContainsFunc(modules, holdsTools) {
		// A tool's function is compiled in its caller, where an import alone leaves this header out of reach.
		step.Stdin = fmt.Appendf(step.Stdin, "-include\n%s\n", toolsHeader)
	}
	return step
}
