// Package unused reports dead code. staticcheck's own analyzer only returns its findings, for its command to print.
package unused

import (
	"go/token"

	"golang.org/x/tools/go/analysis"
	"honnef.co/go/tools/unused"
)

// Analyzer is staticcheck's U1000.
var Analyzer = &analysis.Analyzer{
	Name:     "unused",
	Doc:      "reports unexported code that nothing uses",
	Requires: []*analysis.Analyzer{unused.Analyzer.Analyzer},
	Run:      run,
}

func run(pass *analysis.Pass) (any, error) {
	files := map[string]*token.File{}
	for _, syntax := range pass.Files {
		file := pass.Fset.File(syntax.Pos())
		files[file.Name()] = file
	}
	for _, object := range pass.ResultOf[unused.Analyzer.Analyzer].(unused.Result).Unused {
		if file := files[object.Position.Filename]; file != nil {
			pass.Reportf(file.Pos(object.Position.Offset), "%s %s is unused", object.Kind, object.Name)
		}
	}
	return nil, nil
}
