package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// node is a declaration, an expression or a part of a comment, as -ast-dump=json prints it.
type node struct {
	Kind  string
	Name  string
	Loc   location
	Range struct{ Begin, End location }
	Inner []*node

	Type                  struct{ QualType string }
	Bases                 []base
	TagUsed               string // struct or class
	ScopedEnumTag         string
	Access                string
	Init                  string // Set on a parameter that has a default.
	HasInClassInitializer bool

	Text  string   // Of a line of a \code block.
	Param string   // Of a \param.
	Args  []string // Of a \throws.
}

type base struct {
	Access string
	Type   struct{ QualType string }
}

type location struct {
	Offset, TokLen int
	File           string
}

func (n *node) child(kind string) *node {
	for _, child := range n.Inner {
		if child.Kind == kind {
			return child
		}
	}
	return nil
}

// header is one `namespace gg` block and the file that holds it.
type header struct {
	// name is the file as an #include names it.
	name   string
	source string
	gg     *node
}

// spelling returns a node as its author wrote it.
func (h *header) spelling(n *node) string {
	return h.source[n.Range.Begin.Offset : n.Range.End.Offset+n.Range.End.TokLen]
}

// initializer returns a parameter's default or a field's initial value, or "".
func (h *header) initializer(n *node) string {
	if n.Init == "" && !n.HasInClassInitializer {
		return ""
	}
	afterName := h.source[n.Loc.Offset+n.Loc.TokLen : n.Range.End.Offset+n.Range.End.TokLen]
	return strings.TrimLeft(afterName, "= \r\n")
}

// parse has clang check the documentation of the umbrella header and dump all that it declares in namespace gg.
func parse(wasiSDK, umbrella string) ([]*header, error) {
	root := filepath.Dir(umbrella)
	clang := exec.Command(filepath.Join(wasiSDK, "bin", "clang++"),
		"--target=wasm32-wasip1", "-no-canonical-prefixes", "--sysroot="+filepath.Join(wasiSDK, "share", "wasi-sysroot"),
		"-std=c++23", "-fwasm-exceptions", "-fsyntax-only", "-I"+root,
		"-Wdocumentation", "-Wdocumentation-pedantic", "-Werror=documentation", "-Werror=documentation-pedantic",
		"-Xclang", "-ast-dump=json", "-Xclang", "-ast-dump-filter=gg", "-xc++-header", umbrella)
	var diagnostics bytes.Buffer
	clang.Stderr = &diagnostics
	dump, err := clang.Output()
	if err != nil {
		return nil, fmt.Errorf("clang++ rejected the SDK's headers: %w\n%s", err, &diagnostics)
	}

	var headers []*header
	for decoder := json.NewDecoder(bytes.NewReader(dump)); decoder.More(); {
		var n node
		if err := decoder.Decode(&n); err != nil {
			return nil, fmt.Errorf("reading clang's dump: %w", err)
		}
		// The filter passes any name that contains "gg", such as is_aggregate.
		if n.Kind != "NamespaceDecl" || n.Name != "gg" {
			continue
		}
		source, err := os.ReadFile(n.Loc.File)
		if err != nil {
			return nil, err
		}
		name, err := filepath.Rel(root, n.Loc.File)
		if err != nil {
			return nil, err
		}
		headers = append(headers, &header{name: name, source: string(source), gg: &n})
	}
	return headers, nil
}
