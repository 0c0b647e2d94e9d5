package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// builtInTable embeds each FOLDER=PATH.
func builtInTable(modules, interfaces []string) (string, error) {
	var out strings.Builder
	out.WriteString("const struct built_in built_ins[] = {\n")
	for _, module := range modules {
		folder, root, _ := strings.Cut(module, "=")
		err := filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
			if err != nil || filepath.Ext(path) != ".js" {
				return err
			}
			source, err := os.ReadFile(path)
			file := folder + "/" + filepath.Base(path)
			fmt.Fprintf(&out, "  {JS_HIDDEN_PREFIX %q, %s, %s},\n", "/"+file, publicName(file, interfaces), cString(source))
			return err
		})
		if err != nil {
			return "", err
		}
	}
	out.WriteString("  {},\n};\n")
	return out.String(), nil
}

// publicName is the C expression for what a program imports a file as.
func publicName(file string, interfaces []string) string {
	stem, inSDK := strings.CutPrefix(strings.TrimSuffix(file, ".js"), "sdk/")
	switch {
	case inSDK && stem == "index":
		return `"gg"`
	case inSDK && slices.Contains(interfaces, stem):
		return strconv.Quote("gg:" + stem)
	}
	return "NULL"
}

func cString(text []byte) string {
	literal := []byte{'"'}
	for _, b := range text {
		literal = fmt.Appendf(literal, `\%03o`, b)
	}
	return string(append(literal, '"'))
}
