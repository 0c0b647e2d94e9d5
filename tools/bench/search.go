package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	workspace "example.com/gg/internal/workspace/files"
)

// search times a search that finds nothing in 20,000 files of 1 to 8 KB, beside grep and, if it is on PATH, ripgrep.
func search() error {
	dir, err := os.MkdirTemp("", "gg-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	random, words := rand.New(rand.NewPCG(5, 6)), strings.Fields("if err != nil { return value } for index := range items func handle(request, reply) // the")
	for i := range 20_000 {
		var text []byte
		for size := 1000 + random.IntN(7000); len(text) < size; text = append(text, '\n') {
			for range 2 + random.IntN(10) {
				text = append(append(text, words[random.IntN(len(words))]...), ' ')
			}
		}
		name := filepath.Join(dir, fmt.Sprintf("%d/%d/%d.go", i/1000, i/20%50, i))
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, text, 0o600)); err != nil {
			return err
		}
	}
	f, err := workspace.Open(dir, workspace.Options{})
	if err != nil {
		return err
	}
	defer f.Close()
	for _, query := range []string{"handleMissing", `\w+_timeout\(`, "(?i)fixme|deprecated"} {
		ours := side{"gg", func() error {
			matches, err := f.Search(context.Background(), query, nil, nil)
			if len(matches) > 0 {
				return errors.New("it found something")
			}
			return err
		}}
		pattern, folds := strings.CutPrefix(query, "(?i)")
		for _, peer := range [][]string{{"grep", "-rE"}, {"rg"}} {
			if _, err := exec.LookPath(peer[0]); err != nil {
				continue
			}
			if folds {
				peer = append(peer, "-i")
			}
			fmt.Printf("\n%s\n", query)
			theirs := side{peer[0], func() error {
				command := exec.Command(peer[0], append(peer[1:], pattern, dir)...)
				if err := command.Run(); command.ProcessState.ExitCode() != 1 {
					return fmt.Errorf("it should find nothing, and ended with %v", err)
				}
				return nil
			}}
			if err := alternate(ours, theirs, 10); err != nil {
				return err
			}
		}
	}
	return nil
}
