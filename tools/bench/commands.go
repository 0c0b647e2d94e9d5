package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"example.com/gg/internal/base/disk"
	"example.com/gg/internal/sdk/shell"
)

const serverTest = `package it

import (
	"net/http"
	"net/http/httptest"
	"testing"
)

func TestServer(t *testing.T) {
	server := httptest.NewServer(http.NotFoundHandler())
	defer server.Close()
	if _, err := http.Get(server.URL); err != nil {
		t.Fatal(err)
	}
}
`

// commands times confined commands beside the same outside gg.
func commands() error {
	dir, err := os.MkdirTemp("", "gg-bench-")
	if err != nil {
		return err
	}
	defer disk.RemoveAll(dir)
	options := shell.Options{Dir: filepath.Join(dir, "workspace"), TempDir: filepath.Join(dir, "temp")}
	if err := errors.Join(os.Mkdir(options.Dir, 0o700), os.Mkdir(options.TempDir, 0o700),
		os.WriteFile(options.Dir+"/go.mod", []byte("module it\n"), 0o600), os.WriteFile(options.Dir+"/it_test.go", []byte(serverTest), 0o600)); err != nil {
		return err
	}
	inside := func(sh *shell.Shell, command string) error {
		result, err := sh.Shell(context.Background(), command, new(600.0), nil)
		if err == nil && (result.ExitCode == nil || *result.ExitCode != 0) {
			err = errors.New(result.Output)
		}
		return err
	}
	outside := func(command string) side {
		return side{"outside", func() error {
			cmd := exec.Command(shell.Interpreter(), "-c", command)
			cmd.Dir = options.Dir
			return cmd.Run()
		}}
	}
	inNewAgent := func(command string) side {
		return side{"gg", func() error {
			sh := shell.New(options)
			defer sh.Close()
			return inside(sh, command)
		}}
	}

	fmt.Println("\ntrue")
	sh := shell.New(options)
	err = alternate(side{"gg", func() error { return inside(sh, "true") }}, outside("true"), 200)
	sh.Close()
	for _, command := range []string{"true", "go test -count=1"} {
		fmt.Printf("\n%s, with a new agent's start and end\n", command)
		err = errors.Join(err, alternate(inNewAgent(command), outside(command), 20))
	}
	return err
}
