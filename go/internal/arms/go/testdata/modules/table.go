// Package main is named as its author pleased.
package main // and has a comment here

import (
	"iter"
	"strings"

	"gg/files"
)

// Row is one line of a table.
type Row struct {
	// Name is its first cell.
	Name  string
	cells []string
}

// Width counts the cells.
func (r *Row) Width() int { return len(r.cells) }

func (r Row) private() {}

type hidden struct{}

func (hidden) Public() {}

// The ways to align.
const (
	none Align = iota
	Left
	Right // Right is for numbers.
)

type Align int

type Pair[K comparable, V any] struct{ Key K }

func (p Pair[K, V]) First() K { return p.Key }

var (
	Calls, secret = 0, 1
	Upper         = func(text string) string { return strings.ToUpper(text) }
	Widths        = map[string]int{
		"name": 20,
	}
)

// Parse splits a line.
//
// It counts its calls.
func Parse(line string) Row {
	Calls++
	cells := strings.Split(line, ",")
	return Row{Name: cells[0], cells: cells}
}

func Each[T any](entries [2]files.DirEntry, keep func(row *Row) T) (all iter.Seq[T], err error) {
	return nil, nil
}
