package runs

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/gg/internal/record"
	"example.com/gg/internal/text/excerpt"
	"example.com/gg/internal/ui/console/page"
)

const (
	runsPerPage = 50
	// tailSize is how much of a record's end is searched for its summary. A longer one is found by reading it all.
	tailSize = 64 << 10
	maxTask  = 240
)

type listView struct {
	Folder string
	Count  int
	Rows   []row
	Pager  pager
	Poll   string
}

type row struct {
	overview
	ID, URL, Damage string
}

func (v *viewer) list(w http.ResponseWriter, r *http.Request) {
	entries, err := os.ReadDir(v.folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		area.Error(w, http.StatusInternalServerError, "The runs cannot be listed", err.Error())
		return
	}
	// An id starts with its run's time, so the latest come first without any record being opened.
	entries = slices.DeleteFunc(entries, func(entry fs.DirEntry) bool { return !entry.IsDir() || !record.IsID(entry.Name()) })
	slices.Reverse(entries)
	number, _ := strconv.Atoi(r.FormValue("page")) // anything else is the first page
	view := listView{Folder: v.folder, Count: len(entries), Pager: newPager(nil, number, len(entries), runsPerPage)}
	view.Poll = "?since=now&page=" + strconv.Itoa(view.Pager.Page)
	deadline := time.Now().Add(patience)
	for _, entry := range entries[view.Pager.from:view.Pager.to] {
		view.Rows = append(view.Rows, v.row(entry.Name(), deadline))
	}
	if r.URL.Query().Has("since") {
		area.Fragment(w, http.StatusOK, "list", view)
		return
	}
	area.Render(w, http.StatusOK, "list", page.Page{Title: "Runs", Data: view, Scripts: scripts})
}

func (v *viewer) row(id string, deadline time.Time) row {
	r := row{ID: id, URL: prefix + url.PathEscape(id)}
	file, err := openRecord(v.folder, filepath.Join(id, record.FileName))
	if err != nil {
		if r.State, r.Damage = damaged, err.Error(); errors.Is(err, fs.ErrNotExist) {
			r.Damage = "the folder has no " + record.FileName
		}
		return r
	}
	defer file.Close()
	if f := ends(file); f != nil {
		r.overview = f.overview(progress{})
	} else {
		v.glances.look(file, deadline, func(f *facts, p progress) {
			if r.overview = f.overview(p); p.err != nil {
				r.Damage = p.err.Error()
			}
		})
	}
	r.Task = excerpt.Line(strings.Join(strings.Fields(excerpt.Head(r.Task, 8*maxTask)), " "), maxTask)
	return r
}

// ends reads a record's first line and its last. It is nil unless the last is a summary, which says the rest.
func ends(file *os.File) *facts {
	info, err := file.Stat()
	if err != nil {
		return nil
	}
	tail := make([]byte, min(info.Size(), tailSize))
	if _, err := file.ReadAt(tail, info.Size()-int64(len(tail))); err != nil {
		return nil
	}
	tail = bytes.TrimSpace(tail)
	last, _ := record.Decode(tail[bytes.LastIndexByte(tail, '\n')+1:]) // a line that cannot be read has no event
	if _, isSummary := last.Event.(record.SessionSummary); !isSummary {
		return nil
	}
	f := newFacts()
	var cursor record.Cursor
	head := until{io.NewSectionReader(file, 0, info.Size()), func() bool { return cursor.Offset > 0 }}
	if cursor.Scan(head, record.FileName, f.add) != nil {
		return nil
	}
	f.add(last)
	return f
}
