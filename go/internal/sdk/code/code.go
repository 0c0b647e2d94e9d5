// Package code is how skills and memories hand over the code that they carry.
package code

import "context"

// Code is what one skill or memory carries. A part that it lacks is empty.
type Code struct {
	// Owner tells a skill from a memory of the same name, as in "skill:csv-tools".
	Owner string
	// Name is what the module's key is made from.
	Name string
	// Module is a code module's source, and Extension its file's extension. The default is the language's first.
	Module, Extension string
	// OnUse is a whole program.
	OnUse string
}

// Loader holds one agent's loaded code.
type Loader interface {
	// Use loads the module, unless that very source is loaded already, and has the on-use script run after the program.
	// Code without a module unloads the one that its owner had.
	// If the module does not compile, Use changes nothing and returns the diagnostics. An error is the operation's.
	Use(context.Context, Code) (diagnostics string, err error)
	// Unload forgets an owner's module and script.
	Unload(owner string)
}

// Append is what a read returns: the body, and then the diagnostics if its module did not compile.
func Append(body, diagnostics string) string {
	if diagnostics == "" {
		return body
	}
	return body + "\n\nIts code does not compile, so it was not loaded:\n" + diagnostics
}
