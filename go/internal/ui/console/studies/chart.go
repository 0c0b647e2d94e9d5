package studies

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"example.com/gg/internal/study/report"
	"example.com/gg/internal/study/stats"
	"example.com/gg/internal/study/trial"
)

// chart is rows of marks on one horizontal scale. Positions are fractions of its width, so that it fits any window
// while its text keeps its size.
type chart struct {
	ID, Title string
	Marks     []mark
	Ticks     []tick
	// Bars draws each value from zero, rather than as a point in an interval.
	Bars bool
}

type mark struct {
	Label, URL string
	// Value and Detail are the figures beside the mark, and Hint is its tooltip.
	Value, Detail, Hint string
	// Tone is a class that colours it.
	Tone string
	// Drawn is false when there is no value.
	Drawn         bool
	At, Low, High float64
}

type tick struct {
	At    float64
	Label string
	// Origin is the line of no difference.
	Origin bool
}

// at writes a position for SVG.
func at(fraction float64) string { return strconv.FormatFloat(fraction*100, 'f', 2, 64) + "%" }

func (o *overview) mark(language string) mark {
	m := mark{Label: o.Language(language), URL: o.Where("language", language), Value: "–"}
	if language == trial.Control {
		m.Tone = "control"
	}
	return m
}

func (m *mark) place(e *stats.Estimate, from, to float64) {
	scale := func(value float64) float64 { return (value - from) / (to - from) }
	m.Drawn, m.At, m.Low, m.High = true, scale(e.Value), scale(e.Low), scale(e.High)
}

// Rates charts each language's pass rate in its interval.
func (o *overview) Rates() chart {
	c := chart{ID: "rates", Ticks: []tick{{At: 0, Label: "0%"}, {At: 0.25}, {At: 0.5, Label: "50%"}, {At: 0.75}, {At: 1, Label: "100%"}}}
	for _, s := range o.Summaries {
		m := o.mark(s.Language)
		if e := s.PassRate; e != nil {
			m.place(e, 0, 1)
			m.Value, m.Detail = report.Percent(e.Value), report.Percent(e.Low)+" to "+report.Percent(e.High)
			m.Hint = fmt.Sprintf("%d of %d passed (%s)", s.Passed, s.Passed+s.Failed, e.Method)
		}
		c.Marks = append(c.Marks, m)
	}
	return c
}

// Differences charts each other language against the chosen one. Only an interval that leaves out zero has colour.
func (o *overview) Differences() chart {
	c := chart{ID: "gaps", Ticks: []tick{{At: 0, Label: "-100"}, {At: 0.25}, {0.5, "0", true}, {At: 0.75}, {At: 1, Label: "+100"}}}
	for _, s := range o.Summaries {
		if s.Language == o.against.Language {
			continue
		}
		m, d := o.mark(s.Language), report.Compare(s, o.against)
		m.URL, m.Tone = o.Where("language", d.Language, "language", d.Against), "level"
		if e := d.Estimate; e != nil {
			m.place(e, -1, 1)
			m.Value, m.Detail = report.Points(e.Value), report.Points(e.Low)+" to "+report.Points(e.High)
			m.Hint = fmt.Sprintf("Tasks paired: %d, unpaired: %d (%s)", d.Pairs, d.Unpaired, e.Method)
			if e.Low > 0 {
				m.Tone = "ahead"
			} else if e.High < 0 {
				m.Tone = "behind"
			}
		}
		c.Marks = append(c.Marks, m)
	}
	return c
}

// Efforts charts what a trial took. A measure that no language has is left out.
func (o *overview) Efforts() (charts []chart) {
	for _, measure := range []struct {
		id, title string
		format    func(float64) string
		of        func(report.Effort, report.Times) *float64
	}{
		{"turns", "Turns", report.Turns, func(e report.Effort, _ report.Times) *float64 { return &e.Turns }},
		{"cost", "Cost", report.Cost, func(e report.Effort, _ report.Times) *float64 { return e.Cost }},
		{"tokens", "Tokens", report.Whole, func(e report.Effort, _ report.Times) *float64 { return new(e.Tokens()) }},
		{"compile", "Compile time", report.Milliseconds, func(_ report.Effort, t report.Times) *float64 { return t.CompileMs }},
	} {
		c := chart{ID: measure.id, Title: measure.title, Bars: true}
		for i, s := range o.Summaries {
			m := o.mark(s.Language)
			if s.Mean != nil {
				if value := measure.of(*s.Mean, o.Times[i]); value != nil {
					m.Drawn, m.At, m.Value = true, *value, measure.format(*value)
				}
			}
			c.Marks = append(c.Marks, m)
		}
		if most := c.most(); most > 0 {
			c.scale(most)
			charts = append(charts, c)
		}
	}
	return charts
}

// Errors charts each type of error by language, on one scale, the commonest first.
func (o *overview) Errors() (charts []chart) {
	most, totals := 0.0, map[string]int{}
	for _, kind := range report.ErrorTypes(o.Summaries) {
		c := chart{Title: kind, Bars: true}
		for _, s := range o.Summaries {
			if count := s.Errors[kind]; count > 0 {
				m := o.mark(s.Language)
				m.URL, m.Tone = o.Where("language", s.Language, "error", kind, "verdict", "pass", "verdict", "fail"), "error"
				m.Drawn, m.At, m.Value = true, float64(count), strconv.Itoa(count)
				c.Marks = append(c.Marks, m)
				totals[kind] += count
			}
		}
		most, charts = max(most, c.most()), append(charts, c)
	}
	slices.SortStableFunc(charts, func(a, b chart) int { return cmp.Compare(totals[b.Title], totals[a.Title]) })
	for i := range charts {
		charts[i].ID = "errors-" + strconv.Itoa(i)
		charts[i].scale(most)
	}
	return charts
}

func (c *chart) most() (most float64) {
	for _, m := range c.Marks {
		most = max(most, m.At)
	}
	return most
}

func (c *chart) scale(most float64) {
	for i := range c.Marks {
		c.Marks[i].At = max(0, c.Marks[i].At/most)
	}
}
