package window

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"example.com/gg/internal/base/journal"
	"example.com/gg/internal/sdk/argument"
	"example.com/gg/internal/sdk/views"
	"example.com/gg/internal/text/excerpt"
	"example.com/gg/internal/workspace/files"
)

const (
	maxSpans        = 32
	maxArchiveBytes = 64 << 20
	maxSummaryBytes = 64 << 10
	maxCompactFiles = 64
)

// Context is the host side of the context module: an agent's own hand on its window.
type Context struct {
	// Turn is the turn in hand.
	Turn int

	window  *Window
	files   *files.Files
	archive *journal.Map[ArchiveHit]
	bytes   int
	state   contextState
	// opened are the views that an operation has moved into the window ahead of its program's end.
	opened []views.View
}

// contextState is stored in run records.
type contextState struct {
	LastSeq    uint32      `json:"lastSeq,omitempty"`
	Compaction *Compaction `json:"compaction,omitempty"`
}

// Compaction is a request to replace the thread with a summary.
type Compaction struct {
	Summary string `json:"summary"`
	// Files are opened again in the new window.
	Files []string `json:"files,omitempty"`
}

// Reclaim is what an operation freed.
type Reclaim struct {
	Items           uint32
	ReclaimedTokens uint32
	Paths           []string
	Detail          string
}

// TurnSpan is the turns From to To, both included.
type TurnSpan struct{ From, To uint32 }

// ArchiveHit is an archived message.
type ArchiveHit struct {
	Seq  uint32 `json:"seq"`
	Role string `json:"role"`
	Text string `json:"text"`
}

// ArchiveSearch is the result of a search.
type ArchiveSearch struct {
	ArchiveEmpty bool
	Hits         []ArchiveHit
}

// NewContext returns the operations on a window, with the archive as the journal left it.
func NewContext(j *journal.Journal, w *Window, workspace *files.Files) *Context {
	c := &Context{window: w, files: workspace, archive: journal.NewMap[ArchiveHit](j, "archive")}
	j.Bind("context", &c.state)
	for _, hit := range c.archive.All() {
		c.bytes += len(hit.Text)
	}
	return c
}

// Show takes the views of the program that has just ended into the window, and returns those that are still open.
func (c *Context) Show() []views.View {
	opened := append(c.opened, c.window.Show(c.Turn)...)
	c.opened = nil
	return slices.DeleteFunc(opened, func(view views.View) bool { return !c.window.views.IsOpen(view.Key()) })
}

// EvictFileView drops every view of a file, earlier copies too, or of every file if path is nil.
func (c *Context) EvictFileView(_ context.Context, path *string) (Reclaim, error) {
	var name string
	if path != nil {
		if strings.TrimSpace(*path) == "" {
			return Reclaim{}, argument.Blank("path")
		}
		var err error
		if name, err = c.files.Name(*path); err != nil {
			return Reclaim{}, err
		}
	}
	c.opened = append(c.opened, c.window.Show(c.Turn)...)
	var freed Reclaim
	for key, item := range c.window.items.All() {
		if item.View != nil && item.View.Kind == views.KindFile && (path == nil || item.View.Label == name) {
			c.reclaim(key, item, &freed)
		}
	}
	freed.Detail = evicted(freed)
	return freed, nil
}

// ArchiveThread moves the results of earlier turns to the archive, and discards the model's own messages of those turns.
func (c *Context) ArchiveThread(_ context.Context, spans []TurnSpan) (Reclaim, error) {
	if len(spans) == 0 || len(spans) > maxSpans {
		return Reclaim{}, errSpanCount(len(spans))
	}
	if i := slices.IndexFunc(spans, func(s TurnSpan) bool { return s.From > s.To }); i >= 0 {
		return Reclaim{}, errBackwards(spans[i])
	}
	var chosen []string
	size := c.bytes
	for key, item := range c.window.items.All() {
		within := func(s TurnSpan) bool { return int64(s.From) <= int64(item.Turn) && int64(item.Turn) <= int64(s.To) }
		switch {
		case item.Turn >= c.Turn || !slices.ContainsFunc(spans, within):
		case item.Source.result():
			chosen, size = append(chosen, key), size+len(c.window.messages[key].Text)
		case item.Source.submission() || item.Superseded:
			chosen = append(chosen, key)
		}
	}
	if size > maxArchiveBytes {
		return Reclaim{}, errArchiveFull(size)
	}
	var freed Reclaim
	archived := 0
	for _, key := range chosen {
		item, _ := c.window.items.Get(key)
		if message := c.window.messages[key]; item.Source.result() {
			c.keep(string(message.Role), message.Text)
			archived++
		}
		c.reclaim(key, item, &freed)
	}
	freed.Detail = archivedThread(archived, freed)
	return freed, nil
}

func (c *Context) reclaim(key string, item Item, freed *Reclaim) {
	freed.Items++
	freed.ReclaimedTokens += uint32(c.window.remove(key))
	if view := item.View; view != nil && view.Kind == views.KindFile && !slices.Contains(freed.Paths, view.Label) {
		freed.Paths = append(freed.Paths, view.Label)
	}
}

func (c *Context) keep(role, text string) {
	c.state.LastSeq++
	c.archive.Set(strconv.Itoa(int(c.state.LastSeq)), ArchiveHit{Seq: c.state.LastSeq, Role: role, Text: text})
	c.bytes += len(text)
}

// SearchArchive returns every archived message that holds query, whatever its case, newest first.
func (c *Context) SearchArchive(_ context.Context, query string) (ArchiveSearch, error) {
	if strings.TrimSpace(query) == "" {
		return ArchiveSearch{}, argument.Blank("query")
	}
	query = strings.ToLower(query)
	found := ArchiveSearch{ArchiveEmpty: c.archive.Len() == 0}
	for _, key := range slices.Backward(c.archive.Keys()) {
		if hit, _ := c.archive.Get(key); strings.Contains(strings.ToLower(hit.Text), query) {
			found.Hits = append(found.Hits, hit)
		}
	}
	return found, nil
}

// Compact asks for a compaction once the turn is over. The last request stands.
func (c *Context) Compact(_ context.Context, summary string, paths []string) error {
	switch {
	case strings.TrimSpace(summary) == "":
		return argument.Blank("summary")
	case len(summary) > maxSummaryBytes || len(paths) > maxCompactFiles:
		return errCompactionTooBig(len(summary), len(paths))
	}
	c.state.Compaction = &Compaction{Summary: excerpt.Valid(summary), Files: paths}
	return nil
}

// TakeCompaction returns the compaction that was last asked for, or nil, and forgets it.
func (c *Context) TakeCompaction() *Compaction {
	asked := c.state.Compaction
	c.state.Compaction = nil
	return asked
}
