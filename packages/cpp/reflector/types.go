package main

import (
	"slices"
	"strings"

	"example.com/gg/internal/language/catalogue"
)

// declaredType adds a type. Its declaration is rebuilt from its documented members, so that it shows no others.
func (r *reflection) declaredType(d declaration) {
	t := catalogue.Type{FQN: d.fqn(), Module: d.module, Name: d.Name, Prose: d.doc.prose()}
	switch d.Kind {
	case "TypeAliasDecl":
		target, cases := r.qualify(d, d.Type.QualType)
		t.Declaration, t.Types = "using "+d.Name+" = "+target+";", cases
	case "EnumDecl":
		var lines []string
		for _, m := range d.members() {
			t.Members = append(t.Members, catalogue.Member{Name: m.Name, Description: m.doc.description()})
			lines = append(lines, m.Name+",")
		}
		t.Declaration = braced(strings.TrimSpace("enum "+d.ScopedEnumTag)+" "+d.Name, lines)
	default:
		r.record(d, &t)
	}
	r.Types = append(r.Types, t)
}

func (r *reflection) record(d declaration, t *catalogue.Type) {
	var lines []string
	member := func(m declaration, name, cppType string) string {
		cppType, types := r.qualify(m, cppType)
		t.Types = union(t.Types, types...)
		t.Members = append(t.Members, catalogue.Member{Name: name, Type: cppType, Description: m.doc.description()})
		return cppType
	}
	for _, m := range d.members() {
		switch {
		case m.Kind == "FieldDecl":
			lines = append(lines, variable(member(m, m.Name, m.Type.QualType), m.Name, m.header.initializer(m.node))+";")
		case isAccessor(m):
			result, qualifiers := splitFunctionType(m.Type.QualType)
			lines = append(lines, member(m, m.Name+"()", result)+" "+m.Name+"()"+qualifiers+";")
		case m.Kind == "CXXMethodDecl":
			// Left out of the declaration, because a model is shown only the methods that it was granted.
			r.function(m)
			t.Methods = union(t.Methods, m.fqn())
		default:
			r.unsupported(m)
		}
	}

	head := d.TagUsed + " " + d.Name
	separator := " : "
	for _, b := range d.Bases {
		if b.Access == "public" {
			name, types := r.qualify(d, b.Type.QualType)
			t.Types = union(t.Types, types...)
			head, separator = head+separator+"public "+name, ", "
		}
	}
	if d.TagUsed == "class" {
		lines = slices.Insert(lines, 0, "public:")
	}
	t.Declaration = braced(head, lines)
}

// isAccessor reports whether a member only reads its object: it is const, takes nothing and is defined in place.
// Any other documented member function must name an operation.
func isAccessor(m declaration) bool {
	return m.Kind == "CXXMethodDecl" && len(m.doc.tags) == 0 &&
		strings.Contains(m.Type.QualType, "() const") && m.child("CompoundStmt") != nil
}

func braced(head string, lines []string) string {
	if len(lines) == 0 {
		return head + " {};"
	}
	body := strings.ReplaceAll("\n  "+strings.Join(lines, "\n  "), "  public:", "public:")
	return head + " {" + body + "\n};"
}
