package nominal

import (
	"fmt"

	"example.com/gg/internal/language/toolschema"
)

// Syntax is how an arm writes each kind of declaration, through Printf.
type Syntax struct {
	// Doc starts each line of a type's documentation.
	Doc          string
	Enum, Record func(*toolschema.Named)
	Union        func(*Union)
	Function     func(*toolschema.Function)
}

// Print returns the module's source: head, and then its types, its unions and its functions.
func (m *Module) Print(head string, syntax Syntax) string {
	m.out.Reset()
	m.out.WriteString(head)
	for _, named := range m.Types {
		m.Printf("\n%s", toolschema.Comment(syntax.Doc, named.Doc))
		if named.Kind == toolschema.Enum {
			syntax.Enum(named)
		} else {
			syntax.Record(named)
		}
	}
	for _, union := range m.Unions {
		syntax.Union(union)
	}
	for _, f := range m.Functions {
		syntax.Function(f)
	}
	return m.out.String()
}

// Printf adds to the source that Print is making.
func (m *Module) Printf(format string, args ...any) { fmt.Fprintf(&m.out, format, args...) }
