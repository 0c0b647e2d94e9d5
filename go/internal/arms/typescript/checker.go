package typescript

import (
	"strings"

	"example.com/gg/internal/language"
)

// declarationsFile holds ES2022, the guest's globals and the SDK. The build puts it beside tsc.
const declarationsFile = "lib.d.ts"

var checkerTree = language.Tree{Path: "packages/typescript/tsc", Marker: "tsc"}

// checker is the native tsc, by the directory that it lies in.
type checker struct{ dir string }

func locateChecker() (checker, error) {
	dir, err := checkerTree.Locate()
	return checker{dir}, err
}

func (c checker) command() language.Compiler {
	return language.Compiler{
		Stage: "check",
		Path:  c.dir + "/tsc",
		Args: []string{
			"--strict", "--target", "es2022", "--module", "es2022", "--moduleDetection", "force",
			// Only the two files below are read, whatever the program imports or refers to.
			"--ignoreConfig", "--noLib", "--noResolve",
			"--skipLibCheck", "--singleThreaded",
			"--inlineSourceMap", "--inlineSources", "--pretty", "false",
			c.dir + "/" + declarationsFile, programFile,
		},
		// A usual check then ends before the first garbage collection.
		Env: []string{"GOGC=400"},
	}
}

// emit checks a program and returns its JavaScript, which ends in a source map.
func (c checker) emit(ctx *language.Context, source string) (string, error) {
	if err := ctx.WriteFile(programFile, []byte(source)); err != nil {
		return "", err
	}
	tsc := c.command()
	out, err := ctx.Run(tsc)
	if err != nil {
		return "", err
	}
	if out.Code == 0 {
		emitted, err := ctx.ReadFile(emittedFile)
		return string(emitted), err
	}
	dir, err := ctx.Dir()
	if err != nil {
		return "", err
	}
	hidePaths := strings.NewReplacer(dir+"/", "", c.dir+"/", "")
	if rejected := rejection(hidePaths.Replace(out.Stdout), source); rejected != nil {
		return "", rejected
	}
	return "", tsc.Unexplained(out)
}
