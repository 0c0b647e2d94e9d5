// Command bench holds gg against each language's native toolchain, on HumanEvalPack's programs.
//
//	tools/bazel run //tools/bench -- [-language ID] [-rounds N] [-limit N] time|agree DIR
//
// time measures whole turns by stage, each beside the native toolchain on the same program. agree checks that what
// passes natively passes in gg, and that what fails there fails here. DIR holds the data set's JSON lines.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"time"

	"example.com/gg/internal/language"
	"example.com/gg/internal/operation"
	"example.com/gg/internal/registry"
	"example.com/gg/internal/sandbox"
)

// runLimit is how long a program may run, in gg and natively. Some buggy solutions never end.
const runLimit = 5 * time.Second

var (
	only   = flag.String("language", "", "measure only the arm with this `ID`")
	rounds = flag.Int("rounds", 1, "how many times to time each program")
	limit  = flag.Int("limit", 0, "use only the first `N` tasks")
)

// bench is one arm beside its peer.
type bench struct {
	arm   *language.Registered
	box   *sandbox.Sandbox
	peer  *peer
	tasks []task
}

func main() {
	log.SetFlags(0)
	flag.Parse()
	command, known := map[string]func(*bench) error{"time": (*bench).time, "agree": (*bench).agree}[flag.Arg(0)]
	if !known || flag.NArg() != 2 {
		log.Fatal("usage: bench [-language ID] [-rounds N] [-limit N] time|agree DIR")
	}
	data := flag.Arg(1)
	if !filepath.IsAbs(data) {
		data = filepath.Join(os.Getenv("BUILD_WORKING_DIRECTORY"), data)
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
		if err := measure(arm, data, command); err != nil {
			log.Printf("%s: %v", arm.ID, err)
			status = 1
		}
	}
	os.Exit(status)
}

func measure(arm *language.Registered, data string, command func(*bench) error) error {
	dir, err := os.MkdirTemp("", "gg-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	b := &bench{arm: arm}
	if b.peer, err = loadPeer(arm, dir); err != nil {
		return err
	}
	if b.tasks, err = b.peer.tasks(data); err != nil {
		return err
	}
	if *limit > 0 {
		b.tasks = b.tasks[:min(*limit, len(b.tasks))]
	}
	b.box, err = sandbox.New(sandbox.Options{
		Language: arm, Workspace: dir, Timeout: runLimit, Grants: operation.Grants{Capabilities: operation.Capabilities()},
	})
	if err != nil {
		return err
	}
	defer b.box.Close()
	fmt.Printf("\n%s beside %s\n", arm.Name, b.peer.Name)
	return command(b)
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
