package catalogue

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Validate lists, one to a line, every way in which the catalogue is incomplete or contradicts itself.
// Whether its operations exist is for a gate to check, so that no catalogue depends on the operations table.
func (c *Catalogue) Validate() error {
	v := validation{catalogue: c, names: map[string]bool{}, modules: map[string]bool{}, bindings: map[string]string{}}
	v.text("the catalogue", "source (generatedFrom)", c.GeneratedFrom)
	if len(c.Functions) == 0 {
		v.problem("the catalogue", "has no functions")
	}
	for _, m := range c.Modules {
		v.module(m)
	}
	for _, group := range c.Libraries {
		v.libraries(group)
	}
	for _, f := range c.Functions {
		v.function(f)
	}
	for _, t := range c.Types {
		v.declaredType(t)
	}
	return errors.Join(v.problems...)
}

var (
	operationID = regexp.MustCompile(`^([a-z]+)\.[a-z]+(_[a-z]+)*$`)
	identifier  = regexp.MustCompile(`[\pL\pN_$]+`)
)

type validation struct {
	catalogue *Catalogue
	names     map[string]bool   // Every key that opens a documentation view.
	modules   map[string]bool   // Ids.
	bindings  map[string]string // From an operation to the FQN of its main binding.
	problems  []error
}

func (v *validation) problem(subject, format string, args ...any) {
	v.problems = append(v.problems, fmt.Errorf("%s: %s", subject, fmt.Sprintf(format, args...)))
}

func blank(text string) bool { return strings.TrimSpace(text) == "" }

func (v *validation) text(subject, what, text string) {
	if blank(text) {
		v.problem(subject, "its %s is blank", what)
	}
}

// entry checks what modules, functions and types have in common.
func (v *validation) entry(fqn, module string, prose Prose) {
	v.text("an entry of "+module, "qualified name", fqn)
	if v.names[fqn] {
		v.problem(fqn, "two entries have this name")
	}
	v.names[fqn] = true
	if !v.modules[module] {
		v.problem(fqn, "its module %q is not in the catalogue", module)
	}
	v.text(fqn, "brief", prose.Brief)
	if strings.ContainsAny(prose.Brief, "\r\n") {
		v.problem(fqn, "its brief runs on past the first line; end it there and leave a blank line before the detail")
	}
	if prose.Detail != "" {
		v.text(fqn, "detail", prose.Detail)
	}
}

func (v *validation) module(m Module) {
	if !slices.Contains(moduleOrder, m.ID) {
		v.problem(m.Path, "unknown module %q; the modules are %s", m.ID, strings.Join(moduleOrder, ", "))
	}
	if v.modules[m.ID] {
		v.problem(m.Path, "the module %q is declared twice", m.ID)
	}
	v.modules[m.ID] = true
	v.entry(m.Path, m.ID, m.Prose)
	v.text(m.Path, "import line", m.Import)
}

func (v *validation) libraries(group LibraryGroup) {
	subject := fmt.Sprintf("the library group %q", group.Heading)
	v.text(subject, "heading", group.Heading)
	if len(group.Names) == 0 || slices.ContainsFunc(group.Names, blank) {
		v.problem(subject, "is empty or has a blank name")
	}
}

func (v *validation) function(f Function) {
	v.entry(f.FQN, f.Module, f.Prose)
	v.text(f.FQN, "name", f.Name)
	v.operation(f)
	switch {
	case f.Kind == KindMethod:
		v.references(f.FQN, []string{f.Receiver})
	case f.Kind != KindFunction:
		v.problem(f.FQN, "unknown kind %q", f.Kind)
	case f.Receiver != "":
		v.problem(f.FQN, "has a receiver but is not a method")
	}
	if len(f.Signatures) == 0 {
		v.problem(f.FQN, "has no signature")
	}
	for _, s := range f.Signatures {
		v.text(f.FQN, "signature", s.Text)
		words := identifier.FindAllString(s.Text, -1)
		for _, p := range s.Parameters {
			if !slices.Contains(words, p.Name) {
				v.problem(f.FQN, "documents the parameter %q, which is not in its signature", p.Name)
			}
		}
		v.parameters(f.FQN, "", s.Parameters)
	}
	v.references(f.FQN, slices.Concat(f.Returns, f.Types, f.Throws))
}

func (v *validation) operation(f Function) {
	id := operationID.FindStringSubmatch(f.Operation)
	switch {
	case f.Operation == "":
		v.problem(f.FQN, "names no operation")
	case id == nil:
		v.problem(f.FQN, "%q is not an operation's id, such as files.read_file", f.Operation)
	case f.AliasOf != "":
		if main := v.catalogue.Binding(f.Operation); main == nil || main.FQN != f.AliasOf {
			v.problem(f.FQN, "is an alias of %s, which is not the main binding of %s", f.AliasOf, f.Operation)
		}
	case id[1] != f.Module:
		v.problem(f.FQN, "binds %s from the module %q", f.Operation, f.Module)
	case v.bindings[f.Operation] != "":
		v.problem(f.FQN, "binds %s, as %s does; one of them must be an alias", f.Operation, v.bindings[f.Operation])
	default:
		v.bindings[f.Operation] = f.FQN
	}
}

func (v *validation) parameters(fqn, prefix string, parameters []Parameter) {
	seen := map[string]bool{}
	for _, p := range parameters {
		name := prefix + p.Name
		if blank(p.Name) || seen[p.Name] {
			v.problem(fqn, "the parameter %q needs a name of its own", name)
		}
		seen[p.Name] = true
		if blank(p.Description) {
			v.problem(fqn, "the parameter %q is undocumented", name)
		}
		if blank(p.Type) {
			v.problem(fqn, "the parameter %q has no type", name)
		}
		if p.Passed != ByPosition && p.Passed != ByName {
			v.problem(fqn, "the parameter %q is passed neither by %s nor by %s", name, ByPosition, ByName)
		}
		v.parameters(fqn, name+".", p.Fields)
	}
}

func (v *validation) declaredType(t Type) {
	v.entry(t.FQN, t.Module, t.Prose)
	v.text(t.FQN, "name", t.Name)
	v.text(t.FQN, "declaration", t.Declaration)
	seen := map[string]bool{}
	for _, m := range t.Members {
		if blank(m.Name) || seen[m.Name] {
			v.problem(t.FQN, "the member %q needs a name of its own", m.Name)
		}
		seen[m.Name] = true
		if blank(m.Description) {
			v.problem(t.FQN, "the member %q is undocumented", m.Name)
		}
	}
	for _, method := range t.Methods {
		if !slices.ContainsFunc(v.catalogue.Functions, func(f Function) bool { return f.FQN == method && f.Receiver == t.FQN }) {
			v.problem(t.FQN, "lists %s, which is not one of its methods", method)
		}
	}
	v.references(t.FQN, t.Types)
}

func (v *validation) references(subject string, fqns []string) {
	for _, fqn := range fqns {
		if !slices.ContainsFunc(v.catalogue.Types, func(t Type) bool { return t.FQN == fqn }) {
			v.problem(subject, "refers to the type %q, which is not in the catalogue", fqn)
		}
	}
}
