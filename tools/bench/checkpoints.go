package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"strconv"
	"strings"
	"syscall"
	"time"

	loop "example.com/gg/internal/agent"
	"example.com/gg/internal/config"
	"example.com/gg/internal/model"
	"example.com/gg/internal/record"
)

// What is timed in a run, with checkpoints and without.
const (
	firstTurn   = "the first turn"
	readingTurn = "a turn that reads"
	editingTurn = "a turn that edits a file"
	commandTurn = "a turn that runs a command"
	runsEnd     = "the run's end"
	gitStatus   = "git status"
)

// scriptedTurns is the length of each run.
const scriptedTurns = 62

// scriptedTurn returns a turn's kind and program. The model answers at once, so the first turn waits for all of the copy.
func scriptedTurn(turn int) (kind, program string) {
	const start = "import { files, session, shell } from 'gg'; "
	switch {
	case turn == scriptedTurns:
		return runsEnd, start + "session.finish('Done.');"
	case turn == 1:
		return firstTurn, start + "files.readFile('0/0/2');"
	case turn%3 == 0:
		return readingTurn, start + "files.readFile('0/0/2');"
	case turn%3 == 1:
		return editingTurn, start + fmt.Sprintf("files.writeFile('0/0/0', '%d');", time.Now().UnixNano())
	}
	return commandTurn, start + "if (shell.run('date +%N >> 0/0/1').exitCode !== 0) throw new Error('failed');"
}

// checkpoints times an agent's whole turns with them and without, beside git status. The sizes alternate, as the machine's speed drifts.
func checkpoints() error {
	dir, err := os.MkdirTemp("", "gg-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	if err := os.Setenv("OPENAI_API_KEY", "sk-dummy-0123456789"); err != nil {
		return err
	}
	small, large := &crowded{files: 20_000}, &crowded{files: 200_000}
	if err := errors.Join(small.fill(dir), large.fill(dir)); err != nil {
		return err
	}
	syscall.Sync()
	if err := small.run(newSeries(), true); err != nil { // untimed, as it loads the guest
		return err
	}
	for range 5 * *rounds {
		if err := errors.Join(small.round(), large.round()); err != nil {
			return err
		}
	}

	table := newTable()
	fmt.Fprintf(table, "medians (ms)\t%d files\twithout\tadded\t%d files\twithout\tadded\tgrowth of the whole\tof what is added\t\n", small.files, large.files)
	for _, name := range []string{firstTurn, readingTurn, editingTurn, commandTurn, runsEnd, gitStatus} {
		a, bareA := small.medians(name)
		b, bareB := large.medians(name)
		if name == gitStatus {
			fmt.Fprintf(table, "%s\t%.2f\t\t\t%.2f\t\t\t%.1f\t\t\n", name, a, b, b/a)
		} else {
			fmt.Fprintf(table, "%s\t%.2f\t%.2f\t%.2f\t%.2f\t%.2f\t%.2f\t%.1f\t%.1f\t\n", name, a, bareA, a-bareA, b, bareB, b-bareB, b/a, (b-bareB)/(a-bareA))
		}
	}
	return table.Flush()
}

// crowded is a repository of many files, and the times that were taken in it.
type crowded struct {
	files           int
	workspace, runs string
	with, without   *series
}

func (c *crowded) fill(dir string) error {
	c.workspace, c.runs, c.with, c.without = filepath.Join(dir, strconv.Itoa(c.files)), filepath.Join(dir, "runs"), newSeries(), newSeries()
	for i := range c.files {
		name := filepath.Join(c.workspace, strconv.Itoa(i/1000), strconv.Itoa(i/20%50), strconv.Itoa(i%20))
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, []byte(strings.Repeat(fmt.Sprintf("%39d\n", i), 40)), 0o600)); err != nil {
			return err
		}
	}
	// The files' objects are not written, as git status reads none.
	return c.sh(`git init -q; git ls-files -oz | git update-index --add --info-only -z --stdin
		git update-ref HEAD $(git -c user.name=bench -c user.email=bench@localhost commit-tree -m all $(git write-tree --missing-ok)); git status`)
}

func (c *crowded) sh(script string) error {
	command := exec.Command("sh", "-ec", script)
	command.Dir = c.workspace
	return command.Run()
}

func (c *crowded) round() error {
	err := errors.Join(c.run(c.without, false), c.run(c.with, true))
	start := time.Now()
	err = errors.Join(err, c.sh(gitStatus))
	c.with.addTime(gitStatus, time.Since(start))
	return err
}

func (c *crowded) medians(name string) (with, without float64) {
	if name += " (ms)"; c.without.values[name] != nil {
		without = c.without.quantile(name, 0.5)
	}
	return c.with.quantile(name, 0.5), without
}

// run takes a JavaScript agent through the scripted turns, and adds their times to s.
func (c *crowded) run(s *series, kept bool) error {
	defer os.RemoveAll(c.runs)
	server := scriptedModel()
	defer server.Close()
	settings := config.Default()
	settings.Language, settings.OpeningTurn = "javascript", config.OpeningTurn{Tree: config.OpeningTree{Depth: 1}}
	settings.Model.Name, settings.Model.BaseURL, settings.MaxTurns = "openai/scripted", server.URL+"/v1", scriptedTurns
	var last time.Time
	var failure error
	run, err := loop.New(context.Background(), "The task.", c.workspace, settings, loop.Options{Runs: c.runs, Listener: func(data []byte) {
		line, _ := record.Decode(data)
		if outcome, ok := line.Event.(record.TurnOutcome); ok && outcome.ErrorType != "" {
			failure = fmt.Errorf("turn %d failed: %s", outcome.Turns, outcome.ErrorType)
		} else if ok && outcome.Turns < scriptedTurns {
			kind, _ := scriptedTurn(outcome.Turns)
			s.addTime(kind, time.Since(last))
			last = time.Now()
		}
	}})
	if err != nil {
		return err
	}
	// A run goes on without checkpoints if a file has the name of their folder.
	if folders, _ := filepath.Glob(filepath.Join(c.runs, "[^.]*")); !kept && len(folders) == 1 {
		failure = os.WriteFile(filepath.Join(folders[0], "checkpoints"), nil, 0o600)
	}
	debug.FreeOSMemory() // as in a new process
	last = time.Now()
	summary := run.Work(context.Background())
	s.addTime(runsEnd, time.Since(last))
	if summary.Status != record.Completed || summary.ChangesUnknown == kept || kept && len(summary.ChangedFiles) != 2 {
		return fmt.Errorf("the run did not go as scripted: %+v", summary)
	}
	return failure
}

// scriptedModel gives each turn's program, in OpenAI's chat format.
func scriptedModel() *httptest.Server {
	turn := 0
	return httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		turn++
		_, program := scriptedTurn(turn)
		arguments, _ := json.Marshal(map[string]string{"program": program})
		w.Header().Set("Content-Type", "text/event-stream")
		fmt.Fprintf(w, `data: {"choices":[{"delta":{"tool_calls":[{"id":"call_%d","type":"function","function":{"name":%q,"arguments":%q}}]},`+
			`"finish_reason":"tool_calls"}]}`+"\n\ndata: [DONE]\n\n", turn, model.SubmitProgram.Name, arguments)
	}))
}
