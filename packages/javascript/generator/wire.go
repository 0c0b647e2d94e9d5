package main

import (
	"fmt"
	"regexp"
	"strings"
)

// The shapes of declaration that wit-bindgen writes.
var (
	comment     = regexp.MustCompile(`(?m)^\s*//.*$`)
	structType  = regexp.MustCompile(`(?ms)^typedef struct (?:\w+ )?\{\n(.*?)^\} (\w+);((?:\s*#define \w+ \d+)*)`)
	simpleType  = regexp.MustCompile(`(?m)^typedef (\w+) (\w+);((?:\s*#define \w+ \d+)*)`)
	caseName    = regexp.MustCompile(`#define (\w+)`)
	declaration = regexp.MustCompile(`(\w+)(\s*\*\s*|\s+)(\w+)\s*[;,)]`)
	imported    = regexp.MustCompile("// Imported Functions from `gg:sandbox/([\\w-]+)`|extern (\\w+) (\\w+)\\((.*\\));")
)

var scalars = map[string]string{
	"bool": "BOOL", "double": "FLOAT", "guest_string_t": "STRING",
	"uint8_t": "UNSIGNED", "uint16_t": "UNSIGNED", "uint32_t": "UNSIGNED", "uint64_t": "UNSIGNED",
	"int8_t": "SIGNED", "int16_t": "SIGNED", "int32_t": "SIGNED", "int64_t": "SIGNED",
}

// maxCases is how many cases a tag of one byte can number.
const maxCases = 256

// field is a C struct's field or a function's parameter.
type field struct {
	cType, name string
	pointer     bool
}

// typedef is a struct with its fields, or another name for base. Either may number some cases.
type typedef struct {
	base   string
	fields []field
	cases  []string
}

// tables writes the description of each type once, ahead of its first use. After an error its output is of no use.
type tables struct {
	typedefs  map[string]typedef
	described map[string]bool
	out       strings.Builder
	err       error
}

// wireTables describes every imported function in a header, for shell/wire.h.
func wireTables(header string, interfaces []string) (string, error) {
	t := &tables{typedefs: readTypedefs(header), described: map[string]bool{}}
	var functions, iface string
	for _, m := range imported.FindAllStringSubmatch(header, -1) {
		if m[1] != "" {
			iface = m[1]
			continue
		}
		functions += t.function(iface, m[3], m[2], readFields(m[4]))
	}
	fmt.Fprintf(&t.out, "const struct wire_function wire_functions[] = {\n%s  {},\n};\n", functions)
	fmt.Fprintf(&t.out, "const char *const wire_interfaces[] = {\"%s\", NULL};\n", strings.Join(interfaces, `", "`))
	return t.out.String(), t.err
}

func readTypedefs(header string) map[string]typedef {
	header = comment.ReplaceAllString(header, "")
	typedefs := map[string]typedef{}
	for _, m := range structType.FindAllStringSubmatch(header, -1) {
		typedefs[m[2]] = typedef{fields: readFields(m[1]), cases: readCases(m[2], m[3])}
	}
	for _, m := range simpleType.FindAllStringSubmatch(header, -1) {
		typedefs[m[2]] = typedef{base: m[1], cases: readCases(m[2], m[3])}
	}
	return typedefs
}

func readFields(text string) (fields []field) {
	for _, m := range declaration.FindAllStringSubmatch(text, -1) {
		fields = append(fields, field{cType: m[1], name: m[3], pointer: strings.Contains(m[2], "*")})
	}
	return fields
}

func readCases(cType, defines string) (cases []string) {
	for _, m := range caseName.FindAllStringSubmatch(defines, -1) {
		cases = append(cases, strings.TrimPrefix(strings.ToLower(m[1]), strings.TrimSuffix(cType, "t")))
	}
	return cases
}

// function writes a function's frame and its caller, and returns its row.
func (t *tables) function(iface, symbol, returns string, params []field) string {
	frame := symbol + "_frame"
	var layout string
	var arguments, members []string
	result := "{}"
	for _, p := range params {
		layout += fmt.Sprintf(" %s %s;", p.cType, p.name)
		if argument := "f->" + p.name; p.pointer {
			arguments = append(arguments, "&"+argument)
		} else {
			arguments = append(arguments, argument)
		}
		if member := t.member(camelCase(p.name), frame, p.name, p.cType); p.name == "ret" {
			result = member
		} else {
			members = append(members, member)
		}
	}
	call := fmt.Sprintf("%s(%s)", symbol, strings.Join(arguments, ", "))
	if returns != "void" {
		layout += fmt.Sprintf(" %s ret;", returns)
		call, result = "f->ret = "+call, t.member("ret", frame, "ret", returns)
	}
	fmt.Fprintf(&t.out, "typedef struct {%s } %s;\n", layout, frame)
	fmt.Fprintf(&t.out, "static void %s_call(void *frame) { [[maybe_unused]] %s *f = frame; %s; }\n", symbol, frame, call)
	t.write(frame, "RECORD", members)
	name := camelCase(strings.TrimPrefix(symbol, "gg_sandbox_"+strings.ReplaceAll(iface, "-", "_")))
	return fmt.Sprintf("  {%q, %q, %s_call, &%s_wire, %s},\n", camelCase(iface), name, symbol, frame, result)
}

func (t *tables) member(name, owner, path, cType string) string {
	return fmt.Sprintf("{%q, offsetof(%s, %s), %s}", name, owner, path, t.describe(cType))
}

// describe returns a pointer to a type's description.
func (t *tables) describe(cType string) string {
	def := t.typedefs[cType]
	if def.base != "" && def.cases == nil {
		return t.describe(def.base)
	}
	if !t.described[cType] {
		t.described[cType] = true
		kind, members := t.shape(cType, def)
		t.write(cType, kind, members)
	}
	return "&" + cType + "_wire"
}

func (t *tables) shape(cType string, def typedef) (kind string, members []string) {
	switch {
	case scalars[cType] != "":
		return scalars[cType], nil
	case def.base == "" && def.fields == nil, len(def.cases) > maxCases, strings.Contains(cType, "_tuple"):
		t.err = fmt.Errorf("the type %s has no JavaScript form", cType)
		return "", nil
	case def.base != "":
		return "ENUM", t.cases(cType, def.cases, nil)
	case def.cases != nil:
		return "VARIANT", t.cases(cType, def.cases, def.fields[1:])
	case def.fields[0].name == "is_err":
		return "VARIANT", t.cases(cType, []string{"ok", "err"}, def.fields[1:])
	case def.fields[0].name == "is_some":
		return "OPTION", []string{t.member("val", cType, "val", def.fields[1].cType)}
	case def.fields[0].pointer:
		return "LIST", []string{fmt.Sprintf(`{"", 0, %s}`, t.describe(def.fields[0].cType))}
	}
	for _, f := range def.fields {
		members = append(members, t.member(camelCase(f.name), cType, f.name, f.cType))
	}
	return "RECORD", members
}

func (t *tables) cases(cType string, names []string, payloads []field) (members []string) {
	for _, name := range names {
		spelled := strings.ReplaceAll(strings.TrimSuffix(name, "_"), "_", "-")
		member := fmt.Sprintf("{%q, 0, NULL}", spelled)
		for _, p := range payloads {
			if camelCase(p.name) == camelCase(name) {
				member = t.member(spelled, cType, "val."+p.name, p.cType)
			}
		}
		members = append(members, member)
	}
	return members
}

func (t *tables) write(cType, kind string, members []string) {
	list := "NULL"
	if members != nil {
		list = "(const struct wire_member[]){" + strings.Join(members, ", ") + "}"
	}
	fmt.Fprintf(&t.out, "static const struct wire_type %s_wire = {WIRE_%s, sizeof(%s), %s, %d};\n", cType, kind, cType, list, len(members))
}
