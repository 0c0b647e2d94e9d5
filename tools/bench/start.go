package main

import (
	"fmt"
	"path/filepath"

	"example.com/gg/internal/base/installed"
	"example.com/gg/internal/language"
)

// start times a new gg process that runs the arm's hello program, beside Node on an empty file.
func start(arm *language.Registered, dir string) error {
	name := "hello" + arm.Extensions[0]
	program, err := benchFile(arm, name)
	if err != nil {
		return without(arm, name)
	}
	binary, err := installed.Path("go/cmd/gg/gg_/gg")
	if err != nil {
		return err
	}
	ours := &peer{File: name, Commands: [][]string{{binary, "exec", "--language", arm.ID, filepath.Join(dir, name)}}, dir: dir}
	node := &peer{File: "empty.js", Commands: [][]string{{"node", "empty.js"}}, dir: dir}
	fmt.Printf("\n%s\n", arm.Name)
	return alternate(
		side{"gg exec", func() error { return passed(ours.run(program)) }},
		side{"node", func() error { return passed(node.run("")) }},
		40,
	)
}

// without passes over an arm that has no program for a measurement, unless it was asked for by name.
func without(arm *language.Registered, file string) error {
	if *only != "" {
		return fmt.Errorf("there is no packages/%s/bench/%s", arm.ID, file)
	}
	return nil
}
