// Package toolschema turns the JSON Schemas of a server's tools into one model of a typed library, which each arm
// writes out with a Printer. Every identifier in the model is valid and unique, and every text is safe in a line comment.
package toolschema

import (
	"encoding/json"
	"slices"
)

// Tool is a tool as its server describes it.
type Tool struct {
	Name        string
	Description string
	// InputSchema is the JSON Schema of its arguments, which are an object.
	InputSchema json.RawMessage
	// OutputSchema is the JSON Schema of its structured result. It is empty if there is none.
	OutputSchema json.RawMessage
}

// Module is one server's tools as a library.
type Module struct {
	// Server is the server's own name, which each call sends. It is any text.
	Server string
	// Doc is safe in a line comment, like every Doc here: it has no control character but the newline, no `"""` and no
	// backslash at the end of a line. It may be empty, and may hold `*/`, and other backslashes and quotes.
	Doc       string
	Functions []*Function
	// Types are in dependency order: each comes after those it uses, except for uses that are marked Recursive.
	Types []*Named
	// Warnings say what could not be typed, each in one line that names the tool.
	Warnings []string
}

// Name is an identifier beside the name that it stands for.
type Name struct {
	// ID is an ASCII identifier that starts with a letter, is not reserved and is unique in its scope.
	ID string
	// Wire is the name in JSON. It is any text, so it needs quoting: see Quote.
	Wire string
}

// Quoted returns Wire as Quote writes it.
func (n Name) Quoted() string { return Quote(n.Wire) }

// Function is one tool. Functions, types and (with Naming.FlatMembers) members share the module's scope.
type Function struct {
	Name
	Doc string
	// Parameters are the required ones, in the order in which the schema requires them, and then the rest.
	Parameters []*Field
	// Arguments is a type name that is kept free for an arm that passes the parameters, or some, as one record.
	// It is not among the module's Types.
	Arguments string
	// Open says that the arguments cannot be listed. There is then one required parameter, a Map of JSON, which is
	// itself the object to send.
	Open bool
	// Result is the type of the structured result. It is nil for a tool without an output schema.
	Result *Type
}

// Field is a parameter of a function or a field of a record.
type Field struct {
	Name
	// Doc ends with the default, if the schema gives one.
	Doc  string
	Type *Type
	// Required is false for one that may be left out, which is not the same as being null.
	Required bool
	// DefaultsToNull says that the schema gives null as the default, so that leaving it out is the same after all.
	DefaultsToNull bool
	// Rest marks the last field of an object that invites properties which it does not list. It is a Map of those, and has no Wire.
	Rest bool
}

// Kind is what sort of type a Type is.
type Kind string

const (
	String  Kind = "string"
	Integer Kind = "integer"
	Number  Kind = "number"
	Boolean Kind = "boolean"
	// JSON is any value, null included.
	JSON Kind = "json"
	// List is an array of Elem.
	List Kind = "list"
	// Map is an object with any keys, whose values are Elem.
	Map Kind = "map"
	// Nullable is Elem or null. Elem is never Nullable or JSON.
	Nullable Kind = "nullable"
	// Union is one of Options: two or more that differ, none of them Nullable, a Union or JSON.
	Union Kind = "union"
	// Record is an object with the Fields of Named.
	Record Kind = "record"
	// Enum is one of the strings in the Members of Named.
	Enum Kind = "enum"
)

// Type is a use of a type.
type Type struct {
	Kind    Kind
	Elem    *Type
	Options []*Type
	// Named is the declaration of a Record or an Enum.
	Named *Named
	// Recursive marks a use of a Record that is not complete yet: the one that holds the use, or a later one.
	// Every cycle has such a use, so boxing these gives each record a finite size.
	Recursive bool
}

// Named is the declaration of a record or an enum.
type Named struct {
	// Kind is Record or Enum.
	Kind Kind
	ID   string
	Doc  string
	// Fields are a record's, the required ones first. There is at least one.
	Fields []*Field
	// Members are an enum's. There is at least one.
	Members []Name
	// Recursive marks a record that some Recursive use refers to, and that may so need declaring ahead.
	Recursive bool
}

// Listed returns fields without the Rest.
func Listed(fields []*Field) []*Field {
	if RestOf(fields) != nil {
		return fields[:len(fields)-1]
	}
	return fields
}

// RestOf returns the Rest among fields, or nil.
func RestOf(fields []*Field) *Field {
	if len(fields) > 0 && fields[len(fields)-1].Rest {
		return fields[len(fields)-1]
	}
	return nil
}

// Required returns the parameters that must be given.
func (f *Function) Required() []*Field { return f.Parameters[:countRequired(f.Parameters)] }

// Optional returns the parameters that may be left out.
func (f *Function) Optional() []*Field { return f.Parameters[countRequired(f.Parameters):] }

// Options names the parameter that holds the optional arguments, so that it differs from the required ones.
func (f *Function) Options() string {
	if slices.ContainsFunc(f.Required(), func(p *Field) bool { return p.ID == "options" }) {
		return "_options"
	}
	return "options"
}

// Given returns the type of what a field holds when it is there. An optional one loses its null where that says no more
// than its absence does: if the field is never sent, or null is its default.
func (f *Field) Given(sent bool) *Type {
	if !f.Required && f.Type.Kind == Nullable && (!sent || f.DefaultsToNull) {
		return f.Type.Elem
	}
	return f.Type
}

func countRequired(fields []*Field) int {
	for i, field := range fields {
		if !field.Required {
			return i
		}
	}
	return len(fields)
}
