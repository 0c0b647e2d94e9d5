package main

import (
	"bytes"
	"cmp"
	cryptorand "crypto/rand"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"example.com/gg/internal/language"
	"example.com/gg/internal/registry"
)

const workPairs, workLimit = 3, time.Minute

// jobs are the programs in an arm's work folder. Each runs as it is on both sides, and prints one line.
var jobs = []string{"group", "rewrite", "scan", "read"}

// work times whole turns that go through much data, beside an optimised native build and its run, at two sizes.
func work(arm *language.Registered, dir string) (err error) {
	b := &bench{arm: arm}
	if b.peer, err = loadPeer(arm, dir); err != nil {
		return err
	}
	author, err := registry.Lookup(cmp.Or(b.peer.WorkOf, arm.ID))
	if err := errors.Join(err, b.peer.use(cmp.Or(b.peer.Work, b.peer.Optimised), arm)); err != nil {
		return err
	}
	if b.box, err = openSandboxFor(workLimit, arm, dir); err != nil {
		return err
	}
	defer b.box.Close()
	fmt.Printf("\n%s beside %s\n", arm.Name, b.peer.Name)
	table := newTable()
	fmt.Fprintln(table, "job\tsize\tengine\trun\tgg (ms)\tnative (ms)\tp10\tmedian\tp90\t")
	for _, tenths := range []int{1, 10} {
		if err := writeJobs(dir, tenths); err != nil {
			return err
		}
		for _, job := range jobs {
			if *onlyJob != "" && *onlyJob != job {
				continue
			}
			name := "work/" + job + author.Extensions[0]
			program, err := benchFile(author, name)
			if err != nil {
				return without(arm, name)
			}
			s, err := b.job(program)
			if err != nil {
				return errors.Join(table.Flush(), fmt.Errorf("%s: %w", job, err))
			}
			const ratio = "turn / native"
			fmt.Fprintf(table, "%s\t%d%%\t%s\t%s\t%s\t%s\t%.2f\t%.2f\t%.2f\t\n", job, 10*tenths, s.median("engine (ms)"), s.median("run (ms)"),
				s.median("whole turn (ms)"), s.median("native (ms)"), s.quantile(ratio, 0.1), s.quantile(ratio, 0.5), s.quantile(ratio, 0.9))
		}
	}
	return table.Flush()
}

func (b *bench) job(program string) (*series, error) {
	s := newSeries()
	for range workPairs * *rounds {
		source := strings.ReplaceAll(program, "TITLE", cryptorand.Text())
		start := time.Now()
		outcome, failure, err := b.turn(source)
		whole := time.Since(start)
		awaitQuiet()
		native, printed, peerErr := b.peer.answer(source)
		if err := errors.Join(passed(outcome, failure, err), peerErr); err != nil {
			return nil, err
		}
		if err := same(strings.Join(outcome.Logs, "\n"), strings.TrimSpace(printed)); err != nil {
			return nil, err
		}
		s.addTurn(outcome, whole, native)
	}
	return s, nil
}

// awaitQuiet waits for an optimised build that its turn has not outlasted, which would slow the peer.
func awaitQuiet() {
	used := func() time.Duration {
		var usage syscall.Rusage
		_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	for before := -time.Second; used()-before > 5*time.Millisecond; time.Sleep(20 * time.Millisecond) {
		before = used()
	}
}

// writeJobs writes so many tenths of 20 MB of CSV, 10 MB of JSON, 50 MB of logs and 5,000 files.
func writeJobs(dir string, tenths int) error {
	random := rand.New(rand.NewPCG(3, 4))
	document, log := []byte("["), []byte{}
	for id := 0; len(document) < tenths*1_000_000; id++ {
		document = fmt.Appendf(document, `{"id":%d,"customer":{"name":"customer %d","city":"city %d"},"cents":%d,"paid":%t,"tags":["tag %d","tag %d"]},`,
			id, random.IntN(9000), random.IntN(200), random.IntN(100_000), id%3 > 0, random.IntN(40), random.IntN(40))
	}
	document[len(document)-1] = ']'
	levels := append(strings.Fields(strings.Repeat("INFO ", 16)), "DEBUG", "DEBUG", "WARN", "ERROR")
	for i := 0; len(log) < tenths*5_000_000; i++ {
		log = fmt.Appendf(log, "2025-03-01T%02d:%02d:%02dZ %s [worker%d] GET /api/orders/%d from 10.0.%d.%d took %dms\n", i/3600%24, i/60%60, i%60,
			levels[random.IntN(len(levels))], random.IntN(16), random.IntN(1_000_000), random.IntN(256), random.IntN(256), random.IntN(900))
	}
	files := map[string][]byte{"orders.csv": orders(tenths * tableBytes / 10), "orders.json": document, "server.log": log}
	for i := range tenths * 500 {
		files[fmt.Sprintf("notes/%d.txt", i)] = bytes.Repeat(fmt.Appendf(nil, "%39d\n", i), smallLines)
	}
	err := os.MkdirAll(filepath.Join(dir, "notes"), 0o700)
	for name, data := range files {
		err = errors.Join(err, os.WriteFile(filepath.Join(dir, name), data, 0o600))
	}
	return err
}
