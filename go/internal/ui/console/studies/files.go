package studies

import (
	"io/fs"
	"os"
	"slices"

	"example.com/gg/internal/record"
	"example.com/gg/internal/text/textfile"
	"example.com/gg/internal/ui/runlist"
)

// A trial's page lists maxFiles files, and shows maxFilesText bytes of those that have at most maxFileText. It opens maxOpen changed ones.
const maxFiles, maxFileText, maxFilesText, maxOpen = 200, 64 << 10, 1 << 20, 5

// finalFiles is a trial's workspace as it was left. The files that the agent changed come first.
type finalFiles struct {
	Folder string
	Listed []finalFile
	More   int
}

// finalFile has a Note in place of a Text that cannot be shown.
type finalFile struct {
	Path, Change, Text, Note string
	Open                     bool
}

func readFinalFiles(folder string, changed []record.ChangedFile) *finalFiles {
	if info, err := os.Lstat(folder); err != nil || !info.IsDir() {
		return nil
	}
	var all []finalFile
	named := map[string]bool{}
	for _, file := range changed {
		all, named[file.Path] = append(all, finalFile{Path: file.Path, Change: file.Change}), true
	}
	_ = fs.WalkDir(os.DirFS(folder), ".", func(path string, entry fs.DirEntry, err error) error { // what cannot be listed is left out
		if err == nil && entry.Name() == ".git" && entry.IsDir() {
			return fs.SkipDir
		} else if err == nil && !entry.IsDir() && !named[path] {
			all = append(all, finalFile{Path: path})
		}
		return nil
	})
	files, room := &finalFiles{Folder: folder, Listed: slices.Clip(all[:min(len(all), maxFiles)]), More: max(len(all)-maxFiles, 0)}, maxFilesText
	for i := range files.Listed {
		f := &files.Listed[i]
		switch {
		case f.Change == "deleted":
		case room <= 0:
			f.Note = "the page has no room for it"
		default:
			f.Text, f.Note = readText(folder, f.Path)
			f.Open, room = f.Change != "" && i < maxOpen, room-len(f.Text)
		}
	}
	return files
}

func readText(folder, name string) (text, whyNot string) {
	file, err := runlist.Open(folder, name)
	if err != nil {
		return "", "it is not a regular file of the workspace"
	}
	defer file.Close()
	if text, err = textfile.ReadFrom(file, "it", maxFileText); err != nil {
		return "", err.Error()
	} else if text == "" {
		return "", "it is empty"
	}
	return text, ""
}
