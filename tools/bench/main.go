// Command bench holds gg against each language's native toolchain, on HumanEvalPack's programs.
//
//	tools/bazel run //tools/bench -- [-language ID] [-rounds N] [-limit N] [-job NAME] time DIR | agree DIR | agents DIR | rivals DIR | modules | start | files | typical | work | cpu | table | overlap | tools | search | commands | checkpoints | clients PYTHON
//
// time measures whole turns by stage, each beside the native toolchain on the same program. agree checks that what
// passes natively passes in gg, and that what fails there fails here. DIR holds the data set's JSON lines.
// modules needs no data, and measures what a turn pays for code modules that it does not import.
// agents measures two agents at once and the memory of idle ones, start a new process, and files the SDK's reads.
// typical times an agent's usual turns beside their native twins, and cpu a CPU-bound program beside an optimised build.
// work times four jobs on much data, at two sizes, beside an optimised build and its run. search times files.search beside grep.
// table times reading and grouping a CSV file of 20 MB, beside the same library natively.
// overlap times turns whose calls of a slow tool overlap.
// tools times the first use of a module of 200 tools.
// commands times confined shell commands beside the same outside gg.
// checkpoints times an agent's whole turns with them and without, beside git status, in workspaces of 20,000 and 200,000 files.
// clients times the Python client, under an interpreter that has its wheel, and 50 clients of gg mcp --http.
// rivals times gg beside other sandboxes for the same language, and counts the programs that they can run.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"time"

	"example.com/gg/internal/config"
	"example.com/gg/internal/language"
	"example.com/gg/internal/operation"
	"example.com/gg/internal/registry"
	"example.com/gg/internal/sandbox"
	"example.com/gg/internal/wasm"
)

// runLimit is how long a program may run in gg, and a buggy solution natively. Some of those never end.
const runLimit = 5 * time.Second

var (
	only    = flag.String("language", "", "measure only the arm with this `ID`")
	rounds  = flag.Int("rounds", 1, "how many times to time each program")
	onlyJob = flag.String("job", "", "time only the job of work with this `NAME`")
	limit   = flag.Int("limit", 0, "use only the first `N` tasks")
)

// bench is one arm beside its peer.
type bench struct {
	arm   *language.Registered
	box   *sandbox.Sandbox
	peer  *peer
	tasks []task
}

func main() {
	wasm.TuneHeap()
	log.SetFlags(0)
	flag.Parse()
	var command func(arm *language.Registered, dir string) error
	beside := map[string]func(*bench) error{
		"time": (*bench).time, "agree": (*bench).agree, "agents": (*bench).agents, "rivals": (*bench).rivals,
	}[flag.Arg(0)]
	alone := map[string]func(*language.Registered, string) error{
		"modules": modules, "start": start, "files": files, "typical": typical, "work": work, "cpu": cpu, "table": table, "overlap": overlap, "tools": manyTools,
	}[flag.Arg(0)]
	armless := map[string]func() error{"search": search, "commands": commands, "checkpoints": checkpoints}[flag.Arg(0)]
	switch {
	case flag.Arg(0) == "clients" && flag.NArg() == 2:
		if err := clients(flag.Arg(1)); err != nil {
			log.Fatal(err)
		}
		return
	case armless != nil && flag.NArg() == 1:
		if err := armless(); err != nil {
			log.Fatal(err)
		}
		return
	case beside != nil && flag.NArg() == 2:
		command = func(arm *language.Registered, dir string) error { return withPeer(arm, dir, flag.Arg(1), beside) }
	case alone != nil && flag.NArg() == 1:
		command = alone
	default:
		log.Fatal("usage: bench [-language ID] [-rounds N] [-limit N] [-job NAME] time DIR | agree DIR | agents DIR | rivals DIR | modules | start | files | typical | work | cpu | table | overlap | tools | search | commands | checkpoints | clients PYTHON")
	}
	arms := registry.All()
	if *only != "" {
		arm, err := registry.Lookup(*only)
		if err != nil {
			log.Fatal(err)
		}
		arms = []*language.Registered{arm}
	}
	status := 0
	for _, arm := range arms {
		if err := measure(arm, command); err != nil {
			log.Printf("%s: %v", arm.ID, err)
			status = 1
		}
	}
	os.Exit(status)
}

func measure(arm *language.Registered, command func(arm *language.Registered, dir string) error) error {
	if _, err := benchFile(arm, "peer.json"); err != nil {
		return without(arm, "peer.json")
	}
	dir, err := os.MkdirTemp("", "gg-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	return command(arm, dir)
}

func openSandbox(arm *language.Registered, dir string) (*sandbox.Sandbox, error) {
	return openSandboxFor(runLimit, arm, dir)
}

func openSandboxFor(timeout time.Duration, arm *language.Registered, dir string) (*sandbox.Sandbox, error) {
	box, err := sandbox.New(sandbox.Options{
		Language: arm, Workspace: dir, Grants: operation.Grants{Capabilities: operation.Capabilities()},
		Limits: sandbox.Limits{TimeoutSecs: config.Seconds(timeout.Seconds())},
	})
	if err == nil {
		box.WarmUp()
	}
	return box, err
}

func withPeer(arm *language.Registered, dir, data string, command func(*bench) error) (err error) {
	if !filepath.IsAbs(data) {
		data = filepath.Join(os.Getenv("BUILD_WORKING_DIRECTORY"), data)
	}
	b := &bench{arm: arm}
	if b.peer, err = loadPeer(arm, dir); err != nil {
		return err
	}
	if b.peer.Rows == "" {
		return without(arm, "rows")
	}
	name := b.peer.Name
	if flag.Arg(0) == "rivals" {
		if len(b.peer.Rivals) == 0 {
			return without(arm, "rivals")
		}
		name = "its rivals"
	}
	if b.tasks, err = b.peer.tasks(data); err != nil {
		return err
	}
	if *limit > 0 {
		b.tasks = b.tasks[:min(*limit, len(b.tasks))]
	}
	if b.box, err = openSandbox(arm, dir); err != nil {
		return err
	}
	defer b.box.Close()
	fmt.Printf("\n%s beside %s\n", arm.Name, name)
	return command(b)
}

// withProgram runs a command on the arm's program of that name, once setUp has made the peer ready.
func withProgram(arm *language.Registered, dir, stem string, timeout time.Duration, setUp func(*peer) error, command func(*bench, string) error) error {
	name := stem + arm.Extensions[0]
	program, err := benchFile(arm, name)
	if err != nil {
		return without(arm, name)
	}
	b := &bench{arm: arm}
	if b.peer, err = loadPeer(arm, dir); err != nil {
		return err
	}
	if err := setUp(b.peer); err != nil {
		return err
	}
	if b.box, err = openSandboxFor(timeout, arm, dir); err != nil {
		return err
	}
	defer b.box.Close()
	fmt.Printf("\n%s beside %s\n", arm.Name, b.peer.Name)
	return command(b, program)
}

// turn runs a program in gg, and returns why it failed, or "".
func (b *bench) turn(source string) (outcome *sandbox.Outcome, failure string, err error) {
	if outcome, err = b.box.Run(context.Background(), source); err != nil {
		return nil, "", err
	}
	if outcome.Failure != nil {
		return outcome, string(outcome.Failure.Type) + ": " + outcome.Failure.Text, nil
	}
	return outcome, b.peer.printedFailure(outcome.Logs...), nil
}
