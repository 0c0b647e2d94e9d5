// Command generator prints host.d.ts: the WIT's interfaces, as the JavaScript guest presents them to the SDK.
//
//	generator WIT
//
// WIT is a parsed_wit's file.
package main

import (
	"fmt"
	"log"
	"os"
	"strings"

	"example.com/gg/wit"
)

const preamble = `// Generated from the WIT. DO NOT EDIT.
declare module "gg-internal:host" {
  type Result<T = undefined, E = ApiError> = { tag: "ok"; val: T } | { tag: "err"; val: E };
`

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: generator WIT")
	}
	parsed, err := wit.Read(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(preamble)
	declared := declarations{}
	for _, iface := range parsed.Interfaces {
		var functions string
		for _, f := range iface.Functions {
			functions += fmt.Sprintf("    %s(%s): %s;\n", camelCase(f.Name), declared.fields(f.Params), declared.spell(f.Result))
		}
		fmt.Printf("  const %s: {\n%s  };\n", camelCase(iface.Name), functions)
	}
	fmt.Println("}")
}

// declarations are the named types that have been printed.
type declarations map[*wit.Type]bool

// spell returns a type's TypeScript form, and prints the declaration of a named one at its first use.
func (d declarations) spell(t *wit.Type) string {
	if t == nil {
		return "undefined"
	}
	if t.Name == "" {
		return d.shape(t)
	}
	name := camelCase("-" + t.Name)
	if !d[t] {
		d[t] = true
		fmt.Printf("  type %s = %s;\n", name, d.shape(t))
	}
	return name
}

func (d declarations) shape(t *wit.Type) string {
	var cases []string
	switch t.Kind {
	case "string":
		return "string"
	case "bool":
		return "boolean"
	case "list":
		return "Array<" + d.spell(t.Members[0].Type) + ">"
	case "option":
		return d.spell(t.Members[0].Type) + " | undefined"
	case "result":
		return "Result<" + d.spell(t.Members[0].Type) + ", " + d.spell(t.Members[1].Type) + ">"
	case "record":
		return "{ " + d.fields(t.Members) + " }"
	case "enum":
		for _, m := range t.Members {
			cases = append(cases, fmt.Sprintf("%q", m.Name))
		}
	case "variant":
		for _, m := range t.Members {
			payload := ""
			if m.Type != nil {
				payload = "; val: " + d.spell(m.Type)
			}
			cases = append(cases, fmt.Sprintf("{ tag: %q%s }", m.Name, payload))
		}
	default:
		return "number"
	}
	return strings.Join(cases, " | ")
}

func (d declarations) fields(members []wit.Member) string {
	var fields []string
	for _, m := range members {
		fields = append(fields, camelCase(m.Name)+": "+d.spell(m.Type))
	}
	return strings.Join(fields, ", ")
}

func camelCase(name string) string {
	words := strings.Split(name, "-")
	for i := 1; i < len(words); i++ {
		words[i] = strings.ToUpper(words[i][:1]) + words[i][1:]
	}
	return strings.Join(words, "")
}
