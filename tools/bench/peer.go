package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"text/template"
	"time"

	"example.com/gg/internal/base/installed"
	"example.com/gg/internal/language"
	"example.com/gg/internal/launch"
	"example.com/gg/internal/text/excerpt"
)

// peer is an arm's packages/<id>/bench/peer.json: its native toolchain, and how to make programs of the data set's rows.
type peer struct {
	Name string
	// File is what the program is saved as, for Commands to build and run, in order. They are found on PATH.
	File     string
	Commands [][]string
	// Rows is the data set's file for this language.
	Rows string
	// Program is a text/template over a row, in which solution is the right or the buggy one. It may call programFuncs.
	Program string
	// FailsOn is what a test prints when it fails without stopping the program.
	FailsOn string
	// SetAside says, by task number, why a task is not a fair comparison.
	SetAside map[string]string
	// Typical replaces Commands for the typical turns, Optimised for the CPU-bound program, and Table for the CSV file.
	Typical, Optimised, Table *variant
	// Work replaces Optimised for the jobs, and WorkOf is the arm whose jobs this one runs, if it has none of its own.
	Work   *variant
	WorkOf string
	// Rivals are other sandboxes. Each has one command, which stays resident.
	Rivals []*variant

	// dir is where programs run, and folder is the arm's bench folder.
	dir, folder string
}

// variant is another way to run programs. In its commands $BENCH is the arm's bench folder, and $CACHE a folder that is kept.
type variant struct {
	Name string
	// Prepare runs in $CACHE before anything is timed.
	Prepare  []string
	Commands [][]string
}

// programFuncs let a template adapt a row to a program without a test framework, with only the imports that it uses.
var programFuncs = template.FuncMap{
	"fields":  strings.Fields,
	"matches": regexp.MatchString,
	"replace": func(pattern, with, text string) (string, error) {
		compiled, err := regexp.Compile(pattern)
		if err != nil {
			return "", err
		}
		return compiled.ReplaceAllString(text, with), nil
	},
}

// task is one row's two programs.
type task struct {
	number, right, buggy string
}

func loadPeer(arm *language.Registered, dir string) (*peer, error) {
	file, err := installed.Path("packages/" + arm.ID + "/bench/peer.json")
	if err != nil {
		return nil, err
	}
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	p := &peer{dir: dir, folder: filepath.Dir(file)}
	return p, json.Unmarshal(data, p)
}

// use prepares a variant, if there is one, and runs programs its way from now on.
func (p *peer) use(v *variant, arm *language.Registered) error {
	if v == nil {
		return nil
	}
	p.Name, p.Commands = v.Name, v.Commands
	return v.prepare(arm, p.folder)
}

// prepare fills in the commands' folders, and runs Prepare.
func (v *variant) prepare(arm *language.Registered, folder string) error {
	caches, err := os.UserCacheDir()
	if err != nil {
		return err
	}
	cache := filepath.Join(caches, "gg-bench", arm.ID)
	expand := strings.NewReplacer("$BENCH", folder, "$CACHE", cache)
	for _, command := range append(v.Commands, v.Prepare) {
		for i, word := range command {
			command[i] = expand.Replace(word)
		}
	}
	if v.Prepare == nil {
		return nil
	}
	if err := os.MkdirAll(cache, 0o700); err != nil {
		return err
	}
	exit, err := launch.Run(context.Background(), launch.Command{
		Path: v.Prepare[0], Args: v.Prepare[1:], Dir: cache, Env: os.Environ(), Stdout: os.Stderr, Stderr: os.Stderr,
	})
	if err == nil && exit.Code != 0 {
		err = fmt.Errorf("%s ended with %+v", strings.Join(v.Prepare, " "), exit)
	}
	return err
}

func (p *peer) tasks(data string) ([]task, error) {
	program, err := template.New(p.Rows).Funcs(programFuncs).Option("missingkey=error").Parse(p.Program)
	if err != nil {
		return nil, err
	}
	file, err := os.Open(filepath.Join(data, p.Rows))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var tasks []task
	for rows := json.NewDecoder(file); rows.More(); {
		var row map[string]string
		if err := rows.Decode(&row); err != nil {
			return nil, fmt.Errorf("%s: %w", p.Rows, err)
		}
		t := task{number: path.Base(row["task_id"])}
		for field, source := range map[string]*string{"canonical_solution": &t.right, "buggy_solution": &t.buggy} {
			var text strings.Builder
			row["solution"] = row[field]
			if err := program.Execute(&text, row); err != nil {
				return nil, err
			}
			*source = text.String()
		}
		if p.SetAside[t.number] == "" {
			tasks = append(tasks, t)
		}
	}
	return tasks, nil
}

// patience is how long the peer's last command may take on a program that is known to end. It can include a build:
// with an empty cache, go run first compiles its standard library.
const patience = 5 * time.Minute

// run builds and runs a right solution natively, and returns how long that took and why it failed, or "".
func (p *peer) run(source string) (took time.Duration, failure string, err error) {
	return p.runFor(patience, source)
}

func (p *peer) runFor(limit time.Duration, source string) (took time.Duration, failure string, err error) {
	return p.runInto(excerpt.NewEnds(4<<10), limit, source)
}

// answer is run for a program that must pass, and returns what it printed.
func (p *peer) answer(source string) (took time.Duration, printed string, err error) {
	output := excerpt.NewEnds(64 << 10)
	took, failure, err := p.runInto(output, patience, source)
	return took, output.String(), passed(took, failure, err)
}

func (p *peer) runInto(output *excerpt.Ends, limit time.Duration, source string) (took time.Duration, failure string, err error) {
	if err := os.WriteFile(filepath.Join(p.dir, p.File), []byte(source), 0o600); err != nil {
		return 0, "", err
	}
	start := time.Now()
	for i, command := range p.Commands {
		step := launch.Command{Path: command[0], Args: command[1:], Dir: p.dir, Env: os.Environ(), Stdout: output, Stderr: output}
		if i == len(p.Commands)-1 {
			step.Timeout = limit
		}
		exit, err := launch.Run(context.Background(), step)
		if err != nil {
			return 0, "", err
		}
		if exit.Code != 0 {
			return time.Since(start), fmt.Sprintf("%s ended with %+v: %s", command[0], exit, output), nil
		}
	}
	return time.Since(start), p.printedFailure(output.String()), nil
}

func (p *peer) printedFailure(lines ...string) string {
	if printed := strings.Join(lines, "\n"); p.FailsOn != "" && strings.Contains(printed, p.FailsOn) {
		return printed
	}
	return ""
}
