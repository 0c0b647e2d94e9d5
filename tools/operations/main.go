// Command operations prints the source of operation.Table.
//
//	operations YAML WIT
//
// WIT is a parsed_wit's file. The two must agree on the operations of each module, and on their arguments' names.
package main

import (
	"bytes"
	"fmt"
	"go/format"
	"log"
	"maps"
	"os"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"example.com/gg/wit"
)

const preamble = `// Code generated from operations.yaml. DO NOT EDIT.

package operation

// Table holds every operation, in the order in which they are presented.
var Table = []Row{
`

// entry is one of operations.yaml.
type entry struct {
	ID, Gate, Instead, Brief, Control string
	Reports, Unasked, Waits           bool
	Arguments                         map[string]string
	Synonyms, Optional                []string
}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: operations YAML WIT")
	}
	data, err := os.ReadFile(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	parsed, err := wit.Read(os.Args[2])
	if err != nil {
		log.Fatal(err)
	}
	source, err := table(data, parsed)
	if err != nil {
		log.Fatalf("%s: %v", os.Args[1], err)
	}
	fmt.Printf("%s", source)
}

func snake(name string) string { return strings.ReplaceAll(name, "-", "_") }

func table(data []byte, parsed *wit.Package) ([]byte, error) {
	var entries []entry
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	decoder.KnownFields(true)
	if err := decoder.Decode(&entries); err != nil {
		return nil, err
	}
	unlisted := map[string]wit.Function{}
	for _, iface := range parsed.Interfaces {
		if slices.ContainsFunc(entries, func(e entry) bool { return strings.HasPrefix(e.ID, snake(iface.Name)+".") }) {
			for _, f := range iface.Functions {
				unlisted[snake(iface.Name+"."+f.Name)] = f
			}
		}
	}
	source := preamble
	for _, e := range entries {
		function, declared := unlisted[e.ID]
		if !declared {
			return nil, fmt.Errorf("%s is not in the WIT, or is listed twice", e.ID)
		}
		delete(unlisted, e.ID)
		arguments, err := e.arguments(function)
		if err != nil {
			return nil, err
		}
		source += fmt.Sprintf("{ID: %q, Gate: %s, Instead: %q, Reports: %t, Unasked: %t, Waits: %t, Brief: %q, Synonyms: %#v, Control: %q, Arguments: []Argument{\n%s}},\n",
			e.ID, e.Gate, e.Instead, e.Reports, e.Unasked, e.Waits, e.Brief, e.Synonyms, e.Control, arguments)
	}
	if len(unlisted) > 0 {
		return nil, fmt.Errorf("the WIT also has %s", slices.Sorted(maps.Keys(unlisted)))
	}
	return format.Source([]byte(source + "}\n"))
}

func (e entry) arguments(function wit.Function) (source string, err error) {
	var names []string
	for _, p := range function.Params {
		name, t := snake(p.Name), p.Type
		if t.Kind == "option" {
			t = t.Members[0].Type
		}
		var cases []string
		if t.Kind == "enum" {
			for _, m := range t.Members {
				cases = append(cases, snake(m.Name))
			}
		}
		names = append(names, name)
		source += fmt.Sprintf("{Name: %q, Control: %q, Optional: %t, Cases: %#v},\n", name, e.Arguments[name], slices.Contains(e.Optional, name), cases)
	}
	stray := func(name string) bool { return !slices.Contains(names, name) }
	if len(names) != len(e.Arguments) || slices.ContainsFunc(slices.AppendSeq(e.Optional, maps.Keys(e.Arguments)), stray) {
		return "", fmt.Errorf("in the WIT, the arguments of %s are %s", e.ID, names)
	}
	return source, nil
}
