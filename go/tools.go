//go:build tools

// Package tools keeps in go.mod the modules that only code outside go/ imports, where `go mod tidy` does not look.
package tools

import (
	_ "github.com/evanw/esbuild/cmd/esbuild"
	_ "github.com/yuin/goldmark"
	_ "golang.org/x/tools/go/analysis"
	_ "honnef.co/go/tools/cmd/staticcheck"
)
