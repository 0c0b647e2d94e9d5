package terminal

import (
	"cmp"
	"io"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/dustin/go-humanize"
)

const (
	frameTime = 80 * time.Millisecond
	// usualHeight is that of a terminal which does not say.
	usualHeight = 24
)

var spinner = []rune("⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏")

// foot is the terminal's last lines, which say what the run is waiting for: one for a lone agent, and a tree for several.
type foot struct {
	// lines is how many are on the screen. The cursor is on the last.
	lines, frame int
	over         bool
	// stop is nil unless the foot is animated. Sending on it waits for the frame in hand.
	stop chan struct{}
}

func (f *foot) animated() bool { return f.stop != nil }

// footed reports whether anything draws the foot.
func (r *Run) footed() bool { return r.status.animated() || r.host != nil }

// Progress notes how many bytes of an agent's reply have come so far.
func (r *Run) Progress(agent string, received int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.agent(agent).activity.received = received
}

// Close takes the foot away.
func (r *Run) Close() {
	if r.status.animated() {
		r.status.stop <- struct{}{}
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.status.over = true
	for _, a := range r.agents {
		r.release(a)
	}
	r.print("")
}

func (r *Run) animate() {
	r.status.stop = make(chan struct{})
	go func() {
		ticks := time.NewTicker(frameTime)
		defer ticks.Stop()
		for {
			select {
			case <-r.status.stop:
				return
			case <-ticks.C:
				r.mu.Lock()
				r.status.frame++
				r.write("", true)
				r.mu.Unlock()
			}
		}
	}()
}

// write erases the foot, writes text, and may draw the foot again.
func (r *Run) write(text string, withFoot bool) {
	if r.backlog != nil {
		r.backlog.WriteString(text)
		return
	}
	if r.host != nil {
		_, r.err = io.WriteString(r.host, text)
		return
	}
	switch f := &r.status; {
	case f.lines == 1:
		text = "\r" + ansi.EraseLineRight + text
	case f.lines > 1:
		text = "\r" + ansi.CursorUp(f.lines-1) + ansi.EraseScreenBelow + text
	}
	var lines []string
	if withFoot && r.status.animated() && !r.status.over {
		lines = r.footLines()
	}
	r.status.lines = len(lines)
	if text += strings.Join(lines, "\n"); r.err == nil && text != "" {
		_, r.err = io.WriteString(r.out, text)
	}
}

// footLines fit the window. A line that wrapped or scrolled out of it could not be erased.
func (r *Run) footLines() (lines []string) {
	size := r.size()
	if r.crowded() {
		// The other half is for the turns.
		lines = append([]string{""}, r.overview(cmp.Or(int(size.Row), usualHeight)/2, r.spin())...)
	} else if text := r.statusText(); text != "" {
		lines = []string{text}
	}
	for i, line := range lines {
		lines[i] = ansi.Truncate(line, int(size.Col)-1, "…")
	}
	return lines
}

func (r *Run) spin() string { return string(spinner[r.status.frame%len(spinner)]) }

// statusText says what a lone agent is busy with.
func (r *Run) statusText() string {
	if len(r.agents) == 0 || r.agents[0].activity.doing == "" {
		return ""
	}
	now := r.agents[0].activity
	var details string
	if now.received > 0 {
		details = separator + humanize.IBytes(uint64(now.received)) + " received"
	}
	return r.heading.Render(r.spin()) + " " + r.faint.Render(now.elapsed()) + " " + now.doing + r.faint.Render(details)
}
