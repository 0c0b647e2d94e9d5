// Command generator writes the C tables that the JavaScript guest is built from.
//
//	generator WIT HEADER OUT [FOLDER=PATH]...
//
// WIT is a parsed_wit's file, and HEADER is wit-bindgen's for the same source, made with --no-sig-flattening. Each PATH
// is a module, or a directory of them, to embed under FOLDER.
package main

import (
	"fmt"
	"log"
	"os"
	"strings"

	"example.com/gg/wit"
)

const preamble = `// Generated from gg-sandbox.wit and the guest's modules. DO NOT EDIT.
#include "guest.h"
#include "modules.h"
#include "wire.h"
`

func main() {
	log.SetFlags(0)
	if len(os.Args) < 4 {
		log.Fatal("usage: generator WIT HEADER OUT [FOLDER=PATH]...")
	}
	if err := run(os.Args[1], os.Args[2], os.Args[3], os.Args[4:]); err != nil {
		log.Fatalf("generating the JavaScript guest's tables: %v", err)
	}
}

func run(witPath, headerPath, outPath string, modules []string) error {
	parsed, err := wit.Read(witPath)
	if err != nil {
		return err
	}
	header, err := os.ReadFile(headerPath)
	if err != nil {
		return err
	}
	var interfaces []string
	for _, each := range parsed.Interfaces {
		interfaces = append(interfaces, camelCase(each.Name))
	}
	wire, err := wireTables(string(header), interfaces)
	if err != nil {
		return err
	}
	builtIns, err := builtInTable(modules, interfaces)
	if err != nil {
		return err
	}
	return os.WriteFile(outPath, fmt.Appendf(nil, "%s\n%s\n%s", preamble, wire, builtIns), 0o644)
}

// camelCase respells a WIT or C name, less the underscore that C puts after a keyword.
func camelCase(name string) string {
	words := strings.FieldsFunc(name, func(r rune) bool { return r == '_' || r == '-' })
	for i := 1; i < len(words); i++ {
		words[i] = strings.ToUpper(words[i][:1]) + words[i][1:]
	}
	return strings.Join(words, "")
}
