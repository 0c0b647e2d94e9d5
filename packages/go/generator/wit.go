package main

import (
	"fmt"
	"regexp"
	"strings"
)

var (
	comment = regexp.MustCompile(`//.*`)
	token   = regexp.MustCompile(`->|%?\w+(-\w+)*|\S`)
)

// witType is a type of the WIT.
type witType struct {
	// kind is the WIT's keyword, such as u32, list or record.
	kind string
	// name is a Go identifier that no other type has.
	name string
	// members are a record's fields, a list's element, or the cases of an enum, variant, option or result.
	members []member
}

// member is a field, a parameter or a case. A case may have no type.
type member struct {
	name string
	*witType
}

type function struct {
	iface, name string
	params      []member
	result      *witType
}

// parser reads as much of WIT as gg's own uses, and refuses the rest. A type is declared before its first use.
type parser struct {
	tokens    []string
	pkg       string
	scopes    map[string]map[string]*witType
	iface     string
	functions []function
	err       error
}

// parse returns the package's name and the functions of its interfaces.
func parse(wit string) (string, []function, error) {
	p := parser{tokens: token.FindAllString(comment.ReplaceAllString(wit, ""), -1), scopes: map[string]map[string]*witType{}}
	p.expect("package")
	for p.until(";") {
		p.pkg += p.next()
	}
	for len(p.tokens) > 0 {
		if p.accept("world") {
			p.skipBlock()
			continue
		}
		p.expect("interface")
		p.iface = p.next()
		// The guest's shell binds these by itself.
		if p.iface == "feedback" || p.iface == "system" {
			p.skipBlock()
			continue
		}
		p.scopes[p.iface] = map[string]*witType{}
		for p.expect("{"); p.until("}"); {
			p.item()
		}
	}
	return p.pkg, p.functions, p.err
}

func (p *parser) fail(format string, args ...any) {
	if p.err == nil {
		p.err = fmt.Errorf("in the interface %q: %s", p.iface, fmt.Sprintf(format, args...))
	}
	p.tokens = nil
}

func (p *parser) next() string {
	if len(p.tokens) == 0 {
		p.fail("the file ends too soon")
		return ""
	}
	next := p.tokens[0]
	p.tokens = p.tokens[1:]
	return strings.TrimPrefix(next, "%")
}

func (p *parser) accept(want string) bool {
	found := len(p.tokens) > 0 && p.tokens[0] == want
	if found {
		p.next()
	}
	return found
}

func (p *parser) expect(wanted ...string) {
	for _, want := range wanted {
		if got := p.next(); got != want {
			p.fail("expected %q, found %q", want, got)
		}
	}
}

// until reports whether a sequence goes on, and consumes its end.
func (p *parser) until(end string) bool { return p.err == nil && !p.accept(end) }

func (p *parser) skipBlock() {
	for p.until("{") {
		p.next()
	}
	for depth := 1; depth > 0 && p.err == nil; {
		depth += map[string]int{"{": 1, "}": -1}[p.next()]
	}
}

func (p *parser) item() {
	scope := p.scopes[p.iface]
	switch rest := p.tokens; {
	case p.accept("use"):
		from := p.next()
		for p.expect(".", "{"); p.until("}"); p.accept(",") {
			name := p.next()
			scope[name] = p.scopes[from][name]
		}
		p.expect(";")
	case p.accept("record"), p.accept("enum"), p.accept("variant"):
		name := p.next()
		p.expect("{")
		scope[name] = &witType{kind: rest[0], name: exported(p.iface + "-" + name), members: p.members("}")}
	default:
		f := function{iface: p.iface, name: p.next()}
		p.expect(":", "func", "(")
		f.params = p.members(")")
		if p.accept("->") {
			f.result = p.reference()
		}
		p.expect(";")
		p.functions = append(p.functions, f)
	}
}

func (p *parser) members(end string) (members []member) {
	for ; p.until(end); p.accept(",") {
		m := member{name: p.next()}
		if p.accept(":") {
			m.witType = p.reference()
		} else if p.accept("(") {
			m.witType = p.reference()
			p.expect(")")
		}
		members = append(members, m)
	}
	return members
}

// reference reads a type where one is used.
func (p *parser) reference() *witType {
	name := p.next()
	t := &witType{kind: name, name: exported(name)}
	switch {
	case name == "list", name == "option":
		p.expect("<")
		element := p.reference()
		p.expect(">")
		t.name, t.members = t.name+element.name, []member{{"some", element}}
	case name == "result":
		t.members = []member{{name: "ok"}, {name: "err"}}
		if p.expect("<"); !p.accept("_") {
			t.members[0].witType = p.reference()
		}
		p.expect(",")
		t.members[1].witType = p.reference()
		p.expect(">")
	case p.scopes[p.iface][name] != nil:
		return p.scopes[p.iface][name]
	case scalars[name].size == 0:
		p.fail("the type %s has no Go form", name)
	}
	return t
}

// exported respells a WIT name as an exported Go one.
func exported(name string) string {
	var spelled strings.Builder
	for word := range strings.FieldsFuncSeq(name, func(r rune) bool { return r == '-' }) {
		if word == "id" || word == "api" || word == "ok" {
			word = strings.ToUpper(word)
		}
		spelled.WriteString(strings.ToUpper(word[:1]) + word[1:])
	}
	return spelled.String()
}
