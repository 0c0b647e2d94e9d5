package python

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"example.com/gg/internal/language"
)

const (
	// showExports prints a moduleReport for the module that it is run with.
	showExports = "from gg_shell.app import show_exports\nshow_exports()\n"
	tooComplex  = "%s is nested too deeply for Python to read. Split its longest expression or its deepest block."
)

var moduleStyle = language.ModuleStyle{
	Extensions: []string{".py"},
	Case:       language.SnakeCase,
	// A module named program would share the program's file name, and the other two would hide the packages.
	Reserved: strings.Fields("program gg lib " + keywords),
	Import:   "import lib",
	Access:   "lib.KEY.NAME",
}

// moduleReport is what gg_shell/exports.py prints.
type moduleReport struct {
	Exports    []language.Export
	Rejection  *language.Error
	TooComplex bool
}

// PrepareModule has the guest's own parser read the module. None of it runs, and nothing is kept but its exports.
func (arm) PrepareModule(ctx *language.Context, module language.Module) (*language.BuiltModule, error) {
	var report moduleReport
	printed, err := ctx.Evaluate(showExports, []language.GuestModule{{Name: module.Key, Source: module.Source}})
	if failure, ok := errors.AsType[*language.EvaluationError](err); ok && failure.Exhausted() {
		report.TooComplex = true
	} else if err != nil {
		return nil, err
	} else if err := json.Unmarshal([]byte(printed), &report); err != nil {
		return nil, fmt.Errorf("reading the exports of %s: %w", module.File(), err)
	}
	switch {
	case report.TooComplex:
		return nil, &language.Error{Band: language.Unsupported, Message: fmt.Sprintf(tooComplex, module.File())}
	case report.Rejection != nil:
		report.Rejection.Band = language.Syntax
		return nil, report.Rejection
	}
	return &language.BuiltModule{Module: module, Exports: report.Exports}, nil
}
