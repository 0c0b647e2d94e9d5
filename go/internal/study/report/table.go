package report

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
)

const (
	tableWidth = 100
	gap        = "  "
	absent     = "-"
)

// WriteTable writes all but the measured times and the total spent, for a terminal of 100 columns.
func (r *Report) WriteTable(w io.Writer) error {
	var out sheet
	out.paragraph(fmt.Sprintf("Study %s: %d of %d trials finished", r.Name, r.Finished, r.Planned))
	notes := r.Notes
	if r.Scripted {
		out.paragraph(notes[0])
		notes = notes[1:]
	}
	for _, model := range r.Models {
		summaries, _ := r.Of(model)
		out.heading("Model " + label(model, summaries))
		out.table(1, rateRows(summaries))
		out.table(1, faultRows(summaries))
		out.table(1, effortRows(summaries))
		out.table(2, errorRows(summaries))
		out.table(2, r.differenceRows(model))
	}
	out.WriteString("\n")
	for _, note := range notes {
		out.paragraph(note)
	}
	_, err := io.WriteString(w, out.String())
	return err
}

// WriteTimes writes the table of measured times. It begins with a blank line, to follow WriteTable.
func (r *Report) WriteTimes(w io.Writer) error {
	var out sheet
	for _, model := range r.Models {
		summaries, times := r.Of(model)
		out.heading("Times, mean per trial, of " + label(model, summaries))
		rows := [][]string{{"Language", "Compile time", "Agent's time"}}
		for _, t := range times {
			rows = append(rows, []string{t.Language, optional(t.CompileMs, Milliseconds), optional(t.DurationMs, Milliseconds)})
		}
		out.table(1, rows)
	}
	_, err := io.WriteString(w, out.String())
	return err
}

// WriteSpent writes what the study has cost, if anything. It begins with a blank line.
func (r *Report) WriteSpent(w io.Writer) error {
	var out sheet
	if s := r.Spent; s != nil {
		out.table(1, [][]string{
			{"Spent on", "Cost"},
			{"Passes and fails", Cost(s.Scored)},
			{"Faults", Cost(s.Faults)},
			{"Attempts cut off, lost, retried or running", Cost(s.Unfinished)},
			{"The whole study", Cost(s.Total)},
		})
	}
	_, err := io.WriteString(w, out.String())
	return err
}

func label(model string, summaries []Summary) string {
	if len(summaries) > 0 && summaries[0].Scripted {
		return model + " (scripted: measures no model)"
	}
	return model
}

func rateRows(summaries []Summary) [][]string {
	rows := [][]string{{"Language", "Trials", "Pass", "Fail", "Fault", "Pass rate", "95% interval", "Method"}}
	for _, s := range summaries {
		row := []string{s.Language, strconv.Itoa(s.Trials), strconv.Itoa(s.Passed), strconv.Itoa(s.Failed), strconv.Itoa(s.Faults.Total())}
		if e := s.PassRate; e != nil {
			row = append(row, Percent(e.Value), fmt.Sprintf("%s to %6s", Percent(e.Low), Percent(e.High)), string(e.Method))
		}
		rows = append(rows, row)
	}
	return rows
}

func faultRows(summaries []Summary) [][]string {
	rows := [][]string{{"Faults", "gg", "Provider", "Check"}}
	for _, s := range summaries {
		if f := s.Faults; f.Total() > 0 {
			rows = append(rows, []string{s.Language, strconv.Itoa(f.GG), strconv.Itoa(f.Provider), strconv.Itoa(f.Check)})
		}
	}
	return rows
}

func effortRows(summaries []Summary) [][]string {
	rows := [][]string{{"Per trial", "Turns", "Tokens in", "Cache read", "Cache write", "Tokens out", "Cost", "Total cost"}}
	for _, s := range summaries {
		means := slices.Repeat([]string{absent}, 6)
		if m := s.Mean; m != nil {
			means = []string{Turns(m.Turns), Whole(m.Prompt()), Whole(m.CacheRead), Whole(m.CacheWrite), Whole(m.Output), optional(m.Cost, Cost)}
		}
		rows = append(rows, slices.Concat([]string{s.Language}, means, []string{optional(s.TotalCost, Cost)}))
	}
	return rows
}

func errorRows(summaries []Summary) [][]string {
	rows := [][]string{{"Errors", "Type", "Turns"}}
	for _, s := range summaries {
		for _, kind := range slices.Sorted(maps.Keys(s.Errors)) {
			rows = append(rows, []string{s.Language, kind, strconv.Itoa(s.Errors[kind])})
		}
	}
	return rows
}

func (r *Report) differenceRows(model string) [][]string {
	rows := [][]string{{"Difference", "Against", "Pairs", "Unpaired", "Points", "95% interval", "Method"}}
	for _, d := range r.Differences {
		if d.Model != model {
			continue
		}
		row := []string{d.Language, d.Against, strconv.Itoa(d.Pairs), strconv.Itoa(d.Unpaired)}
		if e := d.Estimate; e != nil {
			row = append(row, Points(e.Value), fmt.Sprintf("%s to %6s", Points(e.Low), Points(e.High)), string(e.Method))
		}
		rows = append(rows, row)
	}
	return rows
}

func optional(value *float64, format func(float64) string) string {
	if value == nil {
		return absent
	}
	return format(*value)
}
