// Package tables reads, sums and shows small tables.
package tables

import (
	"encoding/csv"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"gg/views"
)

// Table is rows of text under named columns.
type Table struct {
	Columns []string
	Rows    [][]string
}

// Parse reads a table whose first line names its columns.
func Parse(text string) (Table, error) {
	lines, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	if err != nil || len(lines) == 0 {
		return Table{}, err
	}
	return Table{Columns: lines[0], Rows: lines[1:]}, nil
}

func (t Table) position(column string) (int, error) {
	if at := slices.Index(t.Columns, column); at >= 0 {
		return at, nil
	}
	return 0, errors.New("there is no column " + column)
}

// Where keeps the rows that have a value in a column.
func (t Table) Where(column, value string) (Table, error) {
	at, err := t.position(column)
	if err != nil {
		return Table{}, err
	}
	return Table{t.Columns, slices.DeleteFunc(slices.Clone(t.Rows), func(row []string) bool { return row[at] != value })}, nil
}

// Totals adds up one column for each value of another.
func (t Table) Totals(by, column string) (Table, error) {
	group, groupErr := t.position(by)
	amount, err := t.position(column)
	if err := errors.Join(groupErr, err); err != nil {
		return Table{}, err
	}
	sums := map[string]int{}
	for _, row := range t.Rows {
		number, err := strconv.Atoi(row[amount])
		if err != nil {
			return Table{}, err
		}
		sums[row[group]] += number
	}
	result := Table{Columns: []string{by, column}}
	for _, name := range slices.Sorted(maps.Keys(sums)) {
		result.Rows = append(result.Rows, []string{name, strconv.Itoa(sums[name])})
	}
	return result, nil
}

// String writes a table with its columns lined up.
func (t Table) String() string {
	lines := append([][]string{t.Columns}, t.Rows...)
	widths := make([]int, len(t.Columns))
	for _, line := range lines {
		for i, cell := range line {
			widths[i] = max(widths[i], len(cell))
		}
	}
	var text strings.Builder
	for _, line := range lines {
		for i, cell := range line {
			text.WriteString(cell + strings.Repeat(" ", widths[i]-len(cell)+2))
		}
		text.WriteByte('\n')
	}
	return text.String()
}

// Show opens a view of a table.
func Show(table Table) error {
	return views.OpenText("TITLE", table.String())
}
