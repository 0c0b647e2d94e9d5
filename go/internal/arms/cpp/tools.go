package cpp

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"
	"sync"
	"text/template"

	"example.com/gg/internal/language"
	"example.com/gg/internal/language/toolschema"
)

// lazy makes a function a template, so that it is compiled only in a program that calls it.
const lazy = "template <class = void> "

const toolsHeader = "gg/tools.hpp"

//go:embed tools.tmpl
var toolsText string

var toolsTemplate = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("tools").Funcs(template.FuncMap{
		"comment": toolschema.Comment, "quote": quote, "type": typeText, "field": fieldText,
		"functionDoc": functionDoc, "signature": signature, "options": optionsName,
		"listed": toolschema.Listed, "rest": toolschema.RestOf, "lazy": func() string { return lazy },
	}).Parse(toolsText))
})

// ToolNaming gives types a case of their own, so that no field or function hides one.
func (arm) ToolNaming() toolschema.Naming {
	return toolschema.Naming{
		Function: toolschema.Snake, Parameter: toolschema.Snake, Field: toolschema.Snake, Member: toolschema.Snake,
		Type:     toolschema.Pascal,
		Reserved: moduleStyle.Reserved,
		// The template's own names, the one that no module exports, and the macros that take arguments.
		ReservedInModule: strings.Fields(`Json Reply to_string main
			alloca assert offsetof strdupa va_arg va_copy va_end va_start`),
		Unions: true, NoBlockComments: true,
	}
}

func (arm) PrintTools(module *toolschema.Module) (string, error) {
	var source strings.Builder
	err := toolsTemplate().Execute(&source, module)
	return source.String(), err
}

func holdsTools(module language.Module) bool {
	return strings.Contains(module.Source, "#include <"+toolsHeader+">")
}

// quote writes an expression that converts to the text's std::string_view.
func quote(text string) string {
	literal := toolschema.Quote(`\u%04x`, text)
	if strings.Contains(text, "\x00") {
		return fmt.Sprintf("std::string_view(%s, %d)", literal, len(text))
	}
	return literal
}

var scalars = map[toolschema.Kind]string{
	toolschema.Integer: "std::int64_t", toolschema.Number: "double", toolschema.Boolean: "bool",
}

func typeText(t *toolschema.Type) string {
	switch t.Kind {
	case toolschema.String:
		return "std::string"
	case toolschema.JSON:
		return "Json"
	case toolschema.List:
		return "std::vector<" + itemText(t.Elem) + ">"
	case toolschema.Map:
		return "std::map<std::string, " + itemText(t.Elem) + ">"
	case toolschema.Nullable:
		return wrapped("std::optional", t.Elem)
	case toolschema.Union:
		var options []string
		for _, option := range t.Options {
			if text := typeText(option); !slices.Contains(options, text) {
				options = append(options, text)
			}
		}
		return "std::variant<" + strings.Join(options, ", ") + ">"
	case toolschema.Record, toolschema.Enum:
		if t.Recursive {
			return "gg::tools::box<" + t.Named.ID + ">"
		}
		return t.Named.ID
	}
	return scalars[t.Kind]
}

// itemText is the type of a container's items, which need no box.
func itemText(t *toolschema.Type) string {
	if t.Recursive {
		return t.Named.ID
	}
	return typeText(t)
}

// wrapped lets a type be empty, as a box already may be.
func wrapped(wrapper string, t *toolschema.Type) string {
	if t.Recursive {
		return typeText(t)
	}
	return wrapper + "<" + typeText(t) + ">"
}

func isScalar(t *toolschema.Type) bool { return scalars[t.Kind] != "" || t.Kind == toolschema.Enum }

// fieldText declares a field of a struct.
func fieldText(field *toolschema.Field) string {
	switch t := field.Type; {
	case field.Required && isScalar(t):
		return typeText(t) + " " + field.ID + "{}"
	case field.Required, field.Rest:
		return typeText(t) + " " + field.ID
	case t.Kind == toolschema.Nullable:
		return wrapped("gg::tools::nullable", t.Elem) + " " + field.ID
	default:
		return wrapped("std::optional", t) + " " + field.ID
	}
}

// optionsName names the parameter that holds the optional arguments.
func optionsName(function *toolschema.Function) string {
	if slices.ContainsFunc(function.Required(), func(p *toolschema.Field) bool { return p.ID == "options" }) {
		return "_options"
	}
	return "options"
}

// signature is the head of a function. The suffix follows the parameter that holds the optional arguments.
func signature(function *toolschema.Function, suffix string) string {
	var parameters []string
	for _, p := range function.Required() {
		text := typeText(p.Type)
		if p.Type.Kind == toolschema.String {
			text = "std::string_view"
		} else if !isScalar(p.Type) {
			text = "const " + text + "&"
		}
		parameters = append(parameters, text+" "+p.ID)
	}
	if len(function.Optional()) > 0 {
		parameters = append(parameters, "const "+function.Arguments+"& "+optionsName(function)+suffix)
	}
	result := "Reply"
	if function.Result != nil {
		result = typeText(function.Result)
	}
	return result + " " + function.ID + "(" + strings.Join(parameters, ", ") + ")"
}

// functionDoc is a tool's description, followed by those of its required parameters.
func functionDoc(function *toolschema.Function) string {
	doc := function.Doc + "\n"
	for _, p := range function.Required() {
		if p.Doc != "" {
			doc += "\n" + p.ID + ": " + p.Doc
		}
	}
	return strings.TrimSpace(doc)
}
