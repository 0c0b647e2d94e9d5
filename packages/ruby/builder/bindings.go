package main

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"example.com/gg/wit"
)

// maxFlat is how many core values a function takes before it takes their address.
const maxFlat = 16

func snake(name string) string { return strings.ReplaceAll(name, "-", "_") }

// writeBindings gives each function of the WIT a method of Ruby's, in C, which takes its arguments as the canonical ABI lays
// them out, and returns the result's bytes. The Ruby file describes both, for gg_shell/abi.rb.
func writeBindings(parsed, cPath, rubyPath string) error {
	p, err := wit.Read(parsed)
	if err != nil {
		return err
	}
	c, table := []byte("#include \"bindings.h\"\n"), []byte("\nconst struct binding bindings[] = {\n")
	ruby := []byte("module GGShell::Abi\n  FUNCTIONS = {\n")
	for _, each := range p.Interfaces {
		for _, f := range each.Functions {
			name, params := snake(each.Name+"_"+f.Name), &wit.Type{Kind: "record", Members: f.Params}
			c = append(c, method(p.Name+"/"+each.Name, name, f, params)...)
			table = fmt.Appendf(table, "  {%q, method_%s},\n", name, name)
			ruby = fmt.Appendf(ruby, "    %s: [%s, %s],\n", name, describe(params), describe(f.Result))
		}
	}
	c, ruby = append(append(c, table...), "  {},\n};\n"...), append(ruby, "  }.freeze\nend\n"...)
	return errors.Join(os.WriteFile(cPath, c, 0o644), os.WriteFile(rubyPath, ruby, 0o644))
}

func method(module, name string, f wit.Function, params *wit.Type) string {
	var types, arguments []string
	values := flatten(params, 0)
	if len(values) > maxFlat {
		values = []flat{{"const uint8_t *", "frame"}}
	}
	for _, value := range values {
		if types = append(types, value.cType); value.cType == "double" {
			value.bits = "as_double(" + value.bits + ")"
		}
		arguments = append(arguments, value.bits)
	}
	returns, keep, size := "void", "", 0
	if f.Result != nil {
		size = layOut(f.Result).size
		if result := flatten(f.Result, 0); len(result) == 1 {
			returns, keep = result[0].cType, fmt.Sprintf("*(%s *)result = ", result[0].cType)
		} else {
			types, arguments = append(types, "uint8_t *"), append(arguments, "result")
		}
	}
	return fmt.Sprintf(`
[[clang::import_module(%q), clang::import_name(%q)]] %s import_%s(%s);
static VALUE method_%[4]s(VALUE, VALUE arguments) {
  alignas(8) static uint8_t result[%[6]d + 8];
  const uint8_t *frame = begin_call(arguments);
  if (frame) %[7]simport_%[4]s(%[8]s);
  return end_call(result, %[6]d);
}
`, module, f.Name, returns, name, strings.Join(types, ", "), size, keep, strings.Join(arguments, ", "))
}

// describe writes a type as Ruby.
func describe(t *wit.Type) string {
	if t == nil {
		return "nil"
	}
	l := layOut(t)
	var members []string
	for i, member := range t.Members {
		if t.Kind == "record" {
			members = append(members, fmt.Sprintf("[:%s, %d, %s]", snake(member.Name), l.offsets[i], describe(member.Type)))
		} else {
			members = append(members, fmt.Sprintf("%s: %s", snake(member.Name), describe(member.Type)))
		}
	}
	switch t.Kind {
	case "string":
		return "TEXT"
	case "list":
		if item := t.Members[0].Type; item.Kind != "u8" {
			return fmt.Sprintf("List.new(%s, %d)", describe(item), layOut(item).size)
		}
		return "BYTES"
	case "record":
		return fmt.Sprintf("Record.new(%q, %q, [%s])", t.Interface, t.Name, strings.Join(members, ", "))
	case "option":
		return fmt.Sprintf("Option.new(%d, %s)", l.offsets[0], describe(t.Members[0].Type))
	case "enum", "result", "variant":
		return fmt.Sprintf("%s.new(%d, {%s})", strings.ToUpper(t.Kind[:1])+t.Kind[1:], l.offsets[0], strings.Join(members, ", "))
	}
	return strings.ToUpper(t.Kind)
}
