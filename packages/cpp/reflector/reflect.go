package main

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"example.com/gg/internal/language/catalogue"
)

// declaration is a documented name of the SDK.
type declaration struct {
	*node
	header *header
	doc    *comment
	module string
	// scope is the namespace or the class that holds the declaration.
	scope string
}

func (d declaration) fqn() string { return d.scope + "::" + d.Name }

// members returns the public declarations in a namespace, class or enum that have a /// comment.
func (d declaration) members() []declaration {
	var members []declaration
	public, lastComment := d.TagUsed != "class", -1
	for _, n := range d.Inner {
		if n.Kind == "AccessSpecDecl" {
			public = n.Access == "public"
		}
		// clang lends an undocumented enumerator the comment of the one before it.
		full := n.child("FullComment")
		if full == nil || full.Loc.Offset == lastComment {
			continue
		}
		lastComment = full.Loc.Offset
		if doc := d.header.comment(n); public && doc != nil {
			members = append(members, declaration{n, d.header, doc, d.module, d.fqn()})
		}
	}
	return members
}

func (d declaration) isType() bool {
	return d.Kind == "CXXRecordDecl" || d.Kind == "EnumDecl" || d.Kind == "TypeAliasDecl"
}

// reflection builds a catalogue. It reports what only C++ can get wrong, and leaves the rest to catalogue.Validate.
type reflection struct {
	catalogue.Catalogue
	types    map[string]declaration // By FQN.
	problems []error
}

func (r *reflection) problem(d declaration, format string, args ...any) {
	r.problems = append(r.problems, fmt.Errorf("%s: %s: %s", d.header.name, d.fqn(), fmt.Sprintf(format, args...)))
}

func reflectSDK(wasiSDK, umbrella, prelude string) (*catalogue.Catalogue, error) {
	libraries, err := readLibraries(prelude)
	if err != nil {
		return nil, err
	}
	headers, err := parse(wasiSDK, umbrella)
	if err != nil {
		return nil, err
	}
	r := reflection{types: map[string]declaration{}, Catalogue: catalogue.Catalogue{
		Schema:        catalogue.Schema,
		Language:      "cpp",
		GeneratedFrom: "clang++'s comment AST of <gg.hpp>",
		Libraries:     libraries,
	}}

	var declarations []declaration
	for _, h := range headers {
		declarations = append(declarations, r.modules(h)...)
	}
	for _, d := range declarations {
		if d.isType() {
			r.types[d.fqn()] = d
		}
	}
	// Functions come first, so that a type's aliases find their main bindings.
	for _, d := range declarations {
		if d.Kind == "FunctionDecl" {
			r.function(d)
		} else if !d.isType() {
			r.unsupported(d)
		}
	}
	for _, d := range declarations {
		if d.isType() {
			r.declaredType(d)
		}
	}
	return &r.Catalogue, errors.Join(r.problems...)
}

func (r *reflection) unsupported(d declaration) {
	r.problem(d, "a catalogue has no place for a %s; comment it with // instead", d.Kind)
}

// modules adds a header's modules and returns what they declare.
func (r *reflection) modules(h *header) []declaration {
	var declarations []declaration
	for _, n := range h.gg.Inner {
		d := declaration{node: n, header: h, doc: h.comment(n), scope: "gg"}
		if d.doc != nil && n.Kind == "NamespaceDecl" {
			d.module = d.doc.tags["ggmodule"]
		}
		if d.module != "" {
			r.Modules = append(r.Modules, catalogue.Module{
				ID: d.module, Path: d.fqn(), Prose: d.doc.prose(), Import: "#include <" + h.name + ">",
			})
			declarations = append(declarations, d.members()...)
		} else if d.doc != nil || len(d.members()) > 0 {
			r.problem(d, "is documented, or holds what is, but is not a namespace with a <ggmodule> line")
		}
	}
	return declarations
}

var qualifiedName = regexp.MustCompile(`\w+(::\w+)*`)

// qualify spells each of the SDK's types in a C++ type in full, as a program must, and lists them.
func (r *reflection) qualify(d declaration, cppType string) (string, []string) {
	var fqns []string
	qualified := qualifiedName.ReplaceAllStringFunc(cppType, func(name string) string {
		scopes := strings.Split(d.scope, "::")
		for depth := len(scopes); depth >= 0; depth-- {
			fqn := strings.Join(slices.Concat(scopes[:depth], []string{name}), "::")
			if _, ok := r.types[fqn]; ok {
				fqns = union(fqns, fqn)
				return fqn
			}
		}
		return name
	})
	return strings.NewReplacer(" &", "&", " *", "*").Replace(qualified), fqns
}

func union(set []string, more ...string) []string {
	for _, name := range more {
		if !slices.Contains(set, name) {
			set = append(set, name)
		}
	}
	return set
}
