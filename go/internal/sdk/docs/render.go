package docs

import (
	"fmt"
	"strings"

	"example.com/gg/internal/language/catalogue"
)

// text is a view's body, in paragraphs.
type text []string

func (t *text) add(paragraph string) {
	if paragraph != "" {
		*t = append(*t, paragraph)
	}
}

func (t *text) list(title string, lines []string) {
	if len(lines) > 0 {
		t.add(title + ":\n" + strings.Join(lines, "\n"))
	}
}

func (t text) String() string { return strings.Join(t, "\n\n") }

func (x *Index) render(e *entry) string {
	var t text
	t.add(whereItIs(e))
	switch e.kind {
	case KindModule:
		t.add(e.Brief)
		t.add(e.Detail)
		t.list(titleFunctions, briefs(x.filter(func(f *entry) bool { return f.function != nil && f.module.ID == e.module.ID })))
		t.list(titleDeclared, briefs(x.filter(func(d *entry) bool { return d.loaded && d.declared != nil && d.module.ID == e.module.ID })))
	case KindFunction:
		t.add(e.Brief)
		for _, s := range e.function.Signatures {
			t.add(s.Text)
			t.list(titleParameters, parameterLines(s.Parameters, ""))
		}
		t.add(e.Detail)
	case KindType:
		x.renderType(&t, e)
	}
	return t.String()
}

func (x *Index) renderType(t *text, e *entry) {
	t.add(e.Brief)
	t.add(e.declared.Declaration)
	named := x.visible(e.declared.Types)
	// A union says nothing without its cases, and opening them would cost a turn.
	if len(e.declared.Members) == 0 {
		for _, alternative := range named {
			t.add(alternative.declared.Declaration)
		}
	}
	var members []string
	for _, m := range e.declared.Members {
		members = append(members, item("", m.Name, m.Description))
	}
	t.list(titleMembers, members)
	t.list(titleMethods, briefs(x.visible(e.declared.Methods)))
	t.add(e.Detail)
	t.list(titleNamedTypes, briefs(named))
}

// parameterLines lists parameters, with the fields of each indented below it.
func parameterLines(parameters []catalogue.Parameter, indent string) []string {
	var lines []string
	for _, p := range parameters {
		lines = append(lines, item(indent, fmt.Sprintf("%s (%s)", p.Name, howItIsPassed(p, indent != "")), p.Description))
		lines = append(lines, parameterLines(p.Fields, indent+"  ")...)
	}
	return lines
}

func briefs(entries []*entry) []string {
	var lines []string
	for _, e := range entries {
		lines = append(lines, item("", e.key, e.Brief))
	}
	return lines
}

func item(indent, name, description string) string {
	return strings.TrimSuffix(indent+"- "+name+": "+strings.Join(strings.Fields(description), " "), ": ")
}
