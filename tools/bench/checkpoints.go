package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"example.com/gg/internal/workspace/checkpoint"
)

// checkpoints times all that an agent does for them: the wait before its first turn, each turn's part, and the run's end.
func checkpoints() error {
	for _, count := range []int{20_000, 200_000} {
		if err := checkpointsAmong(count); err != nil {
			return err
		}
	}
	return nil
}

func checkpointsAmong(count int) error {
	dir, err := os.MkdirTemp("", "gg-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	workspace := filepath.Join(dir, "workspace")
	for i := range count {
		name := filepath.Join(workspace, strconv.Itoa(i/1000), strconv.Itoa(i/20%50), strconv.Itoa(i%20))
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, []byte(strings.Repeat(name+"\n", 40)), 0o600)); err != nil {
			return err
		}
	}
	sh := func(script string) error {
		command := exec.Command("sh", "-ec", script)
		command.Dir = workspace
		return command.Run()
	}
	// The files' objects are not written, as git status reads none.
	if err := sh(`git init -q; git ls-files -oz | git update-index --add --info-only -z --stdin
		git update-ref HEAD $(git -c user.name=bench -c user.email=bench@localhost commit-tree -m all $(git write-tree --missing-ok)); git status`); err != nil {
		return err
	}

	s := newSeries()
	timed := func(name string, run func() error) {
		start := time.Now()
		err = errors.Join(err, run())
		s.addTime(name, time.Since(start))
	}
	for round := range 3 * *rounds {
		keeper := checkpoint.Start(context.Background(), checkpoint.Options{Run: filepath.Join(dir, "runs", strconv.Itoa(round)), Workspace: workspace})
		timed("wait before the first turn", func() error { return keeper.Hold(1) })
		keeper.Release()
		for turn := 2; turn < 32; turn++ {
			line := fmt.Sprintln(round, turn)
			act := []side{
				{"added to a turn that only reads", func() error { return nil }},
				{"added to a turn that edits a file", func() error { return os.WriteFile(filepath.Join(workspace, "0/0/0"), []byte(line), 0o600) }},
				{"added to a turn that runs a command", func() error { return sh("date +%N >> 0/0/1") }},
			}[turn%3]
			start := time.Now()
			err = errors.Join(err, keeper.Hold(turn))
			took := time.Since(start)
			err = errors.Join(err, act.run())
			start = time.Now()
			keeper.Release()
			keeper.News()
			s.addTime(act.name, took+time.Since(start))
		}
		timed("the run's end", func() error { _, err := keeper.Finish(); return err })
		timed("git status", func() error { return sh("git status") })
	}
	return errors.Join(err, s.print(fmt.Sprintf("%d files", count)))
}
