package typescript

import (
	"strings"

	"example.com/gg/internal/language"
)

// declarationsFile holds the language's own library, the guest's globals and the SDK. The build puts it beside tsc.
const declarationsFile = "lib.d.ts"

var checkerTree = language.Tree{Path: "packages/typescript/tsc", Marker: "tsc"}

// lastWords are those of the Go runtime, which tsc is built on.
var lastWords = language.LastWords{
	OutOfMemory: `fatal error: (runtime: )?(out of memory|cannot allocate memory)`, OutOfStack: `fatal error: stack overflow`,
}

// checker is the native tsc, by the directory that it lies in.
type checker struct{ dir string }

func locateChecker() (checker, error) {
	dir, err := checkerTree.Locate()
	return checker{dir}, err
}

// sourceFile is a program or a module, as its author wrote it.
type sourceFile struct{ name, text string }

// command compiles one file. The rest are further options, and files of declarations.
func (c checker) command(file string, rest ...string) language.Compiler {
	return language.Compiler{
		Stage: "check",
		Path:  c.dir + "/tsc",
		Trees: []string{c.dir},
		Args: append([]string{
			"--strict", "--target", "es2025", "--module", "es2022", "--moduleDetection", "force",
			// Only the files named here are read, whatever the program imports or refers to.
			"--ignoreConfig", "--noLib", "--noResolve",
			"--skipLibCheck", "--singleThreaded",
			"--inlineSourceMap", "--inlineSources", "--pretty", "false",
			c.dir + "/" + declarationsFile, file,
		}, rest...),
		// A usual check then ends before the first garbage collection.
		Env:       []string{"GOGC=400", "GOMEMLIMIT=1GiB"},
		LastWords: lastWords,
	}
}

// emit checks a program against the declarations of its modules, and returns its JavaScript, which ends in a source map.
func (c checker) emit(ctx *language.Context, source string, declarations ...string) (string, error) {
	if err := c.check(ctx, c.command(programFile, declarations...), sourceFile{programFile, source}); err != nil {
		return "", err
	}
	return readOutput(ctx, emittedFile)
}

// check saves a file and runs tsc on it.
func (c checker) check(ctx *language.Context, tsc language.Compiler, file sourceFile) error {
	if err := checkNesting(file); err != nil {
		return err
	}
	if err := ctx.WriteFile(file.name, []byte(file.text)); err != nil {
		return err
	}
	return ctx.Step(tsc, func(out language.Output) *language.Error {
		return rejection(strings.ReplaceAll(out.Stdout, c.dir+"/", ""), file)
	})
}

func readOutput(ctx *language.Context, name string) (string, error) {
	data, err := ctx.ReadFile(name)
	return string(data), err
}
