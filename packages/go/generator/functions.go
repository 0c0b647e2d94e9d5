package main

import (
	"cmp"
	"errors"
	"fmt"
	"go/format"
	gotoken "go/token"
	"strings"

	"example.com/gg/wit"
)

const preamble = `// Code generated from the WIT. DO NOT EDIT.

package wire

import "unsafe"
`

type function struct {
	iface, name string
	params      []member
	result      *witType
}

// generator collects declarations. After an error its output is of no use.
type generator struct {
	pkg      string
	declared map[string]bool
	out      strings.Builder
	err      error
}

// generate returns the bindings of the interfaces.
func generate(parsed *wit.Package) ([]byte, error) {
	g := generator{pkg: parsed.Name, declared: map[string]bool{}}
	for _, iface := range parsed.Interfaces {
		// The guest's shell binds these by itself.
		if iface.Name == "feedback" || iface.Name == "system" {
			continue
		}
		for _, f := range iface.Functions {
			if g.function(function{iface.Name, f.Name, membersOf(f.Params), typeOf(f.Result)}); g.err != nil {
				return nil, fmt.Errorf("%s.%s: %w", iface.Name, f.Name, g.err)
			}
		}
	}
	return format.Source([]byte(preamble + g.out.String()))
}

func (g *generator) fail(err error) { g.err = cmp.Or(g.err, err) }

// once adds a declaration unless it is there already, and returns its name.
func (g *generator) once(name string, declare func() string) string {
	if !g.declared[name] {
		g.declared[name] = true
		g.out.WriteString("\n" + declare() + "\n")
	}
	return name
}

// function declares an import and its caller. That stores the arguments as one record, and passes either its address
// or the core values in it.
func (g *generator) function(f function) {
	if f.result == nil || f.result.kind != "result" {
		g.fail(errors.New("it must return a result"))
		return
	}
	name := exported(f.iface + "-" + f.name)
	frame := &witType{kind: "record", members: f.params}

	var params []string
	body := fmt.Sprintf("c := call{operation: %q}\n", strings.ReplaceAll(f.name, "-", "_"))
	if len(f.params) > 0 {
		body += fmt.Sprintf("p := c.alloc(%d)\n", frame.layout().size)
	}
	for i, p := range f.params {
		spelled := unexported(p.name)
		value := spelled
		if gotoken.IsKeyword(value) || len(value) == 1 {
			value += "_"
		}
		params = append(params, value+" "+g.goType(p.witType))
		body += g.store(p.witType, fmt.Sprintf("%q", spelled), at(frame.layout().offsets[i]), value)
	}

	slots, err := frame.flatten(0)
	g.fail(err)
	var coreParams, arguments []string
	for i, s := range slots {
		core := strings.Replace(s.core, "uint8", "uint32", 1)
		coreParams = append(coreParams, fmt.Sprintf("a%d %s", i, core))
		arguments = append(arguments, fmt.Sprintf("%s(*(*%s)(%s))", core, s.core, at(s.offset)))
	}
	if len(slots) > maxFlat {
		coreParams, arguments = []string{"arguments unsafe.Pointer"}, []string{"p"}
	}

	coreParams, arguments = append(coreParams, "result unsafe.Pointer"), append(arguments, "r")

	results, rest := g.outcome(f.result, fmt.Sprintf("import%s(%s)\n", name, strings.Join(arguments, ", ")))
	fmt.Fprintf(&g.out, "\n//go:wasmimport %s/%s %s\nfunc import%s(%s)\n", g.pkg, f.iface, f.name, name, strings.Join(coreParams, ", "))
	fmt.Fprintf(&g.out, "\nfunc %s(%s) %s {\n%s%s}\n", name, strings.Join(params, ", "), results, body, rest)
}

// outcome returns a function's Go results, and the statements that call the host and read them.
func (g *generator) outcome(result *witType, invoke string) (results, body string) {
	ok, failure := result.members[0].witType, result.members[1].witType
	payload := fmt.Sprintf("unsafe.Add(r, %d)", result.layout().offsets[0])
	results, returned, success := "error", "", ""
	if ok != nil {
		results, returned = fmt.Sprintf("(v %s, _ error)", g.goType(ok)), "v, "
		success = " else {\nv = " + g.load(ok, payload) + "\n}"
	}
	return results, fmt.Sprintf(`if c.err != nil {
		return %[1]sc.err
	}
	r := c.begin(%[2]d)
	%[3]sif loadBool(r) {
		c.fail(%[4]s)
	}%[5]s
	c.end()
	return %[1]sc.err
`, returned, result.layout().size, invoke, g.load(failure, payload), success)
}

func unexported(name string) string {
	first, rest, _ := strings.Cut(name, "-")
	return first + exported(rest)
}
