package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"time"

	"example.com/gg/internal/language"
)

const tableBytes, tableLimit = 20_000_000, time.Minute

// table times a program that reads and groups a CSV file with the language's usual library, beside the same natively.
func table(arm *language.Registered, dir string) error {
	setUp := func(p *peer) error {
		return errors.Join(p.use(p.Table, arm), os.WriteFile(filepath.Join(dir, "orders.csv"), orders(tableBytes), 0o600))
	}
	return withProgram(arm, dir, "table", tableLimit, setUp, (*bench).table)
}

func (b *bench) table(program string) error {
	_, want, err := b.peer.answer(program)
	if err != nil {
		return err
	}
	inGG := func() error {
		outcome, failure, err := b.turn(program)
		if err := passed(outcome, failure, err); err != nil {
			return err
		}
		return same(strings.Join(outcome.Logs, "\n"), strings.TrimSpace(want))
	}
	return alternate(side{"gg", inGG}, side{"native", func() error { return passed(b.peer.run(program)) }}, 10)
}

func orders(size int) []byte {
	random := rand.New(rand.NewPCG(1, 2))
	text := []byte("id,day,region,product,cents,weight\n")
	for id := 0; len(text) < size; id++ {
		text = fmt.Appendf(text, "%d,2025-%02d-%02d,region %d,product %d,%d,%.3f\n",
			id, 1+random.IntN(12), 1+random.IntN(28), random.IntN(12), random.IntN(500), random.IntN(100_000), 50*random.Float64())
	}
	return text
}
