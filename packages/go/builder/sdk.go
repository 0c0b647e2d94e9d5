package main

import (
	"fmt"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// sdkFolder is the folder that the import path gg stands for, among both sources and generated files.
const sdkFolder = "packages/go/sdk"

type sdkPackage struct {
	files, imports []string
	started        bool
}

// buildSDK compiles the SDK.
func buildSDK(out, stdlib, componentType string, files []string) error {
	packages := map[string]*sdkPackage{}
	for _, file := range files {
		syntax, err := parser.ParseFile(token.NewFileSet(), file, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		_, below, _ := strings.Cut(path.Dir(file), sdkFolder)
		if packages["gg"+below] == nil {
			packages["gg"+below] = &sdkPackage{}
		}
		pkg := packages["gg"+below]
		pkg.files = append(pkg.files, file)
		for _, spec := range syntax.Imports {
			pkg.imports = append(pkg.imports, strings.Trim(spec.Path.Value, `"`))
		}
	}

	var build func(importPaths []string) error
	build = func(importPaths []string) error {
		for _, importPath := range importPaths {
			pkg := packages[importPath]
			if pkg == nil || pkg.started {
				continue
			}
			pkg.started = true
			if err := build(pkg.imports); err != nil {
				return err
			}
			if err := compile(out, stdlib, importPath, pkg.files); err != nil {
				return fmt.Errorf("compiling %s: %w", importPath, err)
			}
		}
		return nil
	}
	if err := build(slices.Sorted(maps.Keys(packages))); err != nil {
		return err
	}
	return copyFile(filepath.Join(out, "component_type.o"), componentType, 0o644)
}

func compile(out, stdlib, importPath string, files []string) error {
	archive := archivePath(out, importPath, !strings.Contains(importPath, "/internal/"))
	if err := os.MkdirAll(filepath.Dir(archive), 0o755); err != nil {
		return err
	}
	var renames []string
	for _, file := range files {
		dir, err := filepath.Abs(filepath.Dir(file))
		if err != nil {
			return err
		}
		renames = append(renames, dir+"=>"+importPath)
	}
	command := exec.Command(filepath.Join(stdlib, "bin", "compile"), slices.Concat([]string{
		"-p", importPath, "-pack", "-dwarf=false", "-o", archive, "-trimpath", strings.Join(renames, ";"),
		"-I", stdlib + "/lib", "-I", stdlib + "/internal", "-I", out + "/lib", "-I", out + "/internal",
	}, files)...)
	command.Env, command.Stdout, command.Stderr = target, os.Stderr, os.Stderr
	return command.Run()
}
