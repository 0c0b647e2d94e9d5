package runs

import (
	"cmp"
	"net/http"
	"net/url"
	"path/filepath"
	"strconv"
	"strings"

	"example.com/gg/internal/ui/console/page"
	"example.com/gg/internal/workspace/checkpoint"
)

// diffView is what a run or one of its turns changed. More counts the files and omissions that are not shown.
type diffView struct {
	Title   string
	Files   []fileDiff
	Omitted []checkpoint.Omission
	More    int
}

type fileDiff struct {
	Name  string
	Lines []diffLine
}

type diffLine struct{ Text, Tone string }

var diffTones = map[byte]string{'+': "ok", '-': "bad", '@': "muted"}

// diff shows the whole run's changes, unless it is given a turn's number.
func (v *viewer) diff(w http.ResponseWriter, id, number string) {
	turn, err := strconv.Atoi(cmp.Or(number, "0"))
	if err != nil || turn < 0 {
		area.Error(w, http.StatusNotFound, "No such diff", "A diff belongs to a run, or to one of its turns.")
		return
	}
	history, err := checkpoint.Open(filepath.Join(v.folder, id))
	if err != nil {
		area.Error(w, http.StatusNotFound, "No diff", "The run "+id+" cannot be compared: "+err.Error()+".")
		return
	}
	defer history.Close()
	var patch strings.Builder
	omitted, err := history.Show(&patch, turn)
	if err != nil {
		area.Error(w, http.StatusUnprocessableEntity, "The checkpoints cannot be read", err.Error())
		return
	}
	view := diffView{Title: "What the run changed", Omitted: omitted[:min(len(omitted), maxChanged)]}
	if turn > 0 {
		view.Title = "What turn " + strconv.Itoa(turn) + " changed"
	}
	files := strings.Split("\n"+patch.String(), "\ndiff --git ")[1:]
	for _, text := range files[:min(len(files), maxChanged)] {
		view.Files = append(view.Files, newFileDiff(text))
	}
	view.More = len(files) - len(view.Files) + len(omitted) - len(view.Omitted)
	area.Render(w, http.StatusOK, "diff", page.Page{
		Title: view.Title, Data: view,
		Crumbs: []page.Crumb{{Label: "Runs", URL: prefix}, {Label: id, URL: prefix + url.PathEscape(id)}, {Label: "Diff"}},
	})
}

// newFileDiff takes one file's part of a patch, which starts with the file's name, twice.
func newFileDiff(text string) fileDiff {
	names, body, _ := strings.Cut(text, "\n")
	name := names[:len(names)/2]
	if unquoted, err := strconv.Unquote(name); err == nil {
		name = unquoted
	}
	file, inHunks := fileDiff{Name: strings.TrimPrefix(name, "a/")}, false
	for line := range strings.Lines(clip(body)) {
		if inHunks = inHunks || line[0] == '@'; inHunks {
			file.Lines = append(file.Lines, diffLine{line, diffTones[line[0]]})
		} else if line[0] != '+' && line[0] != '-' && !strings.HasPrefix(line, "index ") {
			file.Lines = append(file.Lines, diffLine{line, "muted"})
		}
	}
	return file
}

// linkDiffs leaves out other agents' turns, as only the root's number the checkpoints.
func (v *runView) linkDiffs() {
	v.DiffURL = "?diff"
	for i, e := range v.Entries {
		if e.Changed > 0 && v.Agent.ID == rootID {
			v.Entries[i].DiffURL = "?diff=" + strconv.Itoa(e.turn)
		}
	}
}
