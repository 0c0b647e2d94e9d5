package main

import (
	"errors"
	"fmt"
	"strings"
)

// goType returns a type's Go form, which it declares on first use.
func (g *generator) goType(t *witType) string {
	switch t.kind {
	case "list":
		return "[]" + g.goType(t.members[0].witType)
	case "option":
		return "*" + g.goType(t.members[0].witType)
	case "enum":
		return "string"
	case "result":
		g.fail(errors.New("a result can only be what a function returns"))
	case "record", "variant":
		g.once(t.name, func() string {
			var fields string
			if t.kind == "variant" {
				fields = "Case string\n"
			}
			for _, m := range t.members {
				if m.witType != nil {
					fields += exported(m.name) + " " + g.goType(m.witType) + "\n"
				}
			}
			return fmt.Sprintf("type %s struct {\n%s}", t.name, fields)
		})
		return t.name
	}
	if scalars[t.kind].size == 0 {
		g.fail(fmt.Errorf("the type %s has no Go form", t.kind))
	}
	return scalars[t.kind].goType
}

// cases returns the name of an array of a type's cases.
func (g *generator) cases(t *witType) string {
	return g.once("cases"+t.name, func() string {
		if len(t.members) > maxCases {
			g.fail(fmt.Errorf("%s has more than %d cases", t.name, maxCases))
		}
		var names []string
		for _, m := range t.members {
			names = append(names, fmt.Sprintf("%q", m.name))
		}
		return fmt.Sprintf("var cases%s = [...]string{%s}", t.name, strings.Join(names, ", "))
	})
}

// load returns an expression for the value that lies at an address.
func (g *generator) load(t *witType, address string) string {
	if _, ok := scalars[t.kind]; !ok {
		g.once("load"+t.name, func() string {
			return fmt.Sprintf("func load%s(p unsafe.Pointer) (v %s) {\n%sreturn v\n}", t.name, g.goType(t), g.loader(t))
		})
	}
	return fmt.Sprintf("load%s(%s)", t.name, address)
}

func (g *generator) loader(t *witType) (body string) {
	offsets := t.layout().offsets
	switch t.kind {
	case "list":
		element := t.members[0].witType
		return fmt.Sprintf("items, n := loadSpan(p)\nv = make(%s, n)\nfor i := range v {\nv[i] = %s\n}\n",
			g.goType(t), g.load(element, item(element)))
	case "option":
		return fmt.Sprintf("if loadBool(p) {\nv = new(%s)\n}\n", g.load(t.members[0].witType, at(offsets[0])))
	case "enum":
		return fmt.Sprintf("v = %s[*(*uint8)(p)]\n", g.cases(t))
	case "variant":
		body = fmt.Sprintf("v.Case = %s[*(*uint8)(p)]\n", g.cases(t))
	}
	for i, m := range t.members {
		if m.witType != nil {
			body += ifChosen(t, m, fmt.Sprintf("v.%s = %s\n", exported(m.name), g.load(m.witType, at(offsets[i]))))
		}
	}
	return body
}

// store returns a statement that puts a value at an address. name is what a complaint calls the value.
func (g *generator) store(t *witType, name, address, value string) string {
	if _, ok := scalars[t.kind]; !ok {
		g.once("store"+t.name, func() string {
			return fmt.Sprintf("func (c *call) store%s(name string, p unsafe.Pointer, v %s) {\n%s}", t.name, g.goType(t), g.storer(t))
		})
	}
	return fmt.Sprintf("c.store%s(%s, %s, %s)\n", t.name, name, address, value)
}

func (g *generator) storer(t *witType) (body string) {
	offsets := t.layout().offsets
	switch t.kind {
	case "list":
		element := t.members[0].witType
		return fmt.Sprintf("items := c.alloc(len(v) * %d)\nc.storeSpan(p, items, len(v))\nfor i := range v {\n%s}\n",
			element.layout().size, g.store(element, "name", item(element), "v[i]"))
	case "option":
		return fmt.Sprintf("if v != nil {\nc.storeBool(name, p, true)\n%s}\n", g.store(t.members[0].witType, "name", at(offsets[0]), "*v"))
	case "enum":
		return fmt.Sprintf("c.storeCase(name, p, v, %s[:])\n", g.cases(t))
	case "variant":
		body = fmt.Sprintf("c.storeCase(name, p, v.Case, %s[:])\n", g.cases(t))
	}
	for i, m := range t.members {
		if m.witType != nil {
			body += ifChosen(t, m, g.store(m.witType, "name", at(offsets[i]), "v."+exported(m.name)))
		}
	}
	return body
}

// ifChosen guards a statement about a variant's case. A record has all its members.
func ifChosen(t *witType, m member, statement string) string {
	if t.kind == "record" {
		return statement
	}
	return fmt.Sprintf("if v.Case == %q {\n%s}\n", m.name, statement)
}

func at(offset int) string { return fmt.Sprintf("unsafe.Add(p, %d)", offset) }

func item(element *witType) string {
	return fmt.Sprintf("unsafe.Add(items, i*%d)", element.layout().size)
}
