package ruby

import (
	"encoding/json"
	"errors"
	"fmt"

	"example.com/gg/internal/language"
)

var moduleStyle = language.ModuleStyle{
	Extensions:     []string{".rb"},
	Case:           language.SnakeCase,
	Import:         `require "lib/KEY"`,
	Access:         "Lib::Key.NAME",
	ConstantAccess: "Lib::Key::NAME",
}

// PrepareModule has the guest's own parser read the module. None of it runs, and nothing is kept but its exports.
func (arm) PrepareModule(ctx *language.Context, module language.Module) (*language.BuiltModule, error) {
	printed, err := ctx.Evaluate("GGShell::Exports.show", []language.GuestModule{{Name: module.Key, Source: module.Source}})
	if failure, ok := errors.AsType[*language.EvaluationError](err); ok && failure.Exhausted() {
		message := module.File() + " is nested too deeply for Ruby to read. Split its longest expression or its deepest block."
		return nil, &language.Error{Band: language.Unsupported, Message: message}
	} else if err != nil {
		return nil, err
	}
	var report struct {
		Exports   []language.Export
		Rejection *language.Error
	}
	if err := json.Unmarshal([]byte(printed), &report); err != nil {
		return nil, fmt.Errorf("reading the exports of %s: %w", module.File(), err)
	}
	if report.Rejection != nil {
		report.Rejection.Band = language.Syntax
		return nil, report.Rejection
	}
	return &language.BuiltModule{Module: module, Exports: report.Exports}, nil
}
