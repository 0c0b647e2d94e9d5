package language

import (
	"cmp"
	"regexp"
	"strings"
)

// Module is the code of a skill or a memory.
type Module struct {
	// Key is the identifier that programs import it by.
	Key string `json:"key"`
	// Extension is one of the arm's ModuleStyle.Extensions.
	Extension string `json:"extension"`
	Source    string `json:"source"`
	// Lasting says that later launches are likely to have the same, so that its build is worth keeping.
	Lasting bool
}

// File is the name that a module goes by in diagnostics.
func (m Module) File() string { return m.Key + m.Extension }

// BuiltModule is a module that programs can import.
type BuiltModule struct {
	Module
	Exports []Export
	// Built is whatever the arm needs when it prepares a program with this module. No one else looks at it.
	Built any
}

// GuestModule is a module as an arm's guest receives it.
type GuestModule struct {
	Name, Source string
}

// ExportKind is what a module exports under a name.
type ExportKind string

// The kinds of export.
const (
	ExportFunction ExportKind = "function"
	ExportType     ExportKind = "type"
	ExportValue    ExportKind = "value"
)

// Export is one name that a module offers. Overloads are one export, with a line of Declaration each.
type Export struct {
	Name string
	Kind ExportKind
	// Declaration is the signature or definition as the language writes it, without a function's body.
	Declaration string
	// Comment is the documentation comment, without its markers.
	Comment string
	// ParameterTypes and ReturnTypes are the names of the types that a function's signature mentions, as it spells them.
	ParameterTypes, ReturnTypes []string
}

// KeyCase is how a language writes a name of several words.
type KeyCase int

// The cases: csv_tools, csvTools and csvtools.
const (
	SnakeCase KeyCase = iota
	CamelCase
	FlatCase
)

// ModuleStyle is how an arm's code modules are named and reached.
type ModuleStyle struct {
	// Extensions are those of module files, with their dots, best first.
	Extensions []string
	Case       KeyCase
	// Reserved are the words that cannot be keys. The names of the library set are never used either.
	Reserved []string
	// Import is the line that brings the module KEY into scope, and Access is how a program then names its export NAME.
	// In Access, Key stands for the key in Pascal case.
	Import, Access string
	// ConstantAccess, if set, takes the place of Access for a type or a value.
	ConstantAccess string
	// ImportKeys holds the keys that Import spells another way.
	ImportKeys map[string]string
}

// ImportLine is the line that brings a module into scope.
func (s ModuleStyle) ImportLine(key string) string {
	return strings.ReplaceAll(s.Import, "KEY", cmp.Or(s.ImportKeys[key], key))
}

var wordStart = regexp.MustCompile(`(^|_)[a-z]`)

// Reach is how a program names an export of the module with this key.
func (s ModuleStyle) Reach(key, name string, kind ExportKind) string {
	form := s.Access
	if kind != ExportFunction {
		form = cmp.Or(s.ConstantAccess, form)
	}
	// An underscore before a digit stays, so that keys which differ still do.
	pascal := wordStart.ReplaceAllStringFunc(key, func(start string) string { return strings.ToUpper(start[len(start)-1:]) })
	return strings.NewReplacer("KEY", key, "Key", pascal, "NAME", name).Replace(form)
}
