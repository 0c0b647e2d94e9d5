package language

import "example.com/gg/internal/language/toolschema"

// ToolPrinter is an arm whose programs can call the tools of a server as a typed library.
type ToolPrinter interface {
	// ToolNaming is how the arm spells the library's names.
	ToolNaming() toolschema.Naming
	// PrintTools writes the library as the source of a code module, for PrepareModule.
	PrintTools(*toolschema.Module) (string, error)
}
