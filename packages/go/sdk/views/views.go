// Package views shows you files and computed text.
//
// A view has a label, holds more than printed output can, and is shown even if its program then fails.
package views

import (
	"gg/files"
	"gg/internal/wire"
)

// FileOptions says which part of a file to show.
type FileOptions struct {
	// The first line to show, counting from 1. The default is 1.
	Offset int
	// The most lines to show. The default is the rest of the file, or this agent's line cap if it has one.
	Limit int
	// Shows only this many characters of each line, up to 65,536, and marks each cut. The returned text is not cut.
	MaxLineChars int
}

// OpenFile shows you a text file or an image, and returns what was read.
//
// Of more than 65,536 bytes you see the start and the end, so open a large file a part at a time. An image is not shown
// if it is over 8 MiB or you cannot see images; the call still succeeds, with Shown false.
//
//	if _, err := views.OpenFile("main.go", views.FileOptions{Offset: 100, Limit: 60}); err != nil {
//		panic(err)
//	}
//
// It fails with [core.NotFound] if there is no such file, [core.LimitExceeded] past 64 MiB, and [core.InvalidArgument]
// if the offset is past the end or a number is out of range.
//
// Parameters:
//   - path: The file to show, relative to the workspace's root.
//   - options: The part to show.
//
//gg:operation views.open_file
func OpenFile(path string, options ...FileOptions) (files.FileRead, error) {
	o := wire.Options(options)
	read, err := wire.ViewsOpenFile(path, wire.Given(o.Offset), wire.Given(o.Limit), wire.Given(o.MaxLineChars))
	return wire.FileRead[files.FileRead](read), err
}

// OpenText shows you some text under a label.
//
//	if err := views.OpenText("seconds in a day", fmt.Sprint(24*60*60)); err != nil {
//		panic(err)
//	}
//
// It fails with [core.InvalidArgument] if the label is empty, and [core.LimitExceeded] if the label is too long or this
// turn's bodies pass 8 MiB in all.
//
// Parameters:
//   - label: The view's name, of 1 to 200 bytes.
//   - body: The text, which may be empty. Of more than 65,536 bytes you see the start and the end. A byte that is not
//     UTF-8 is shown as U+FFFD.
//
//gg:operation views.open_text
func OpenText(label, body string) error { return wire.ViewsOpenText(label, wire.Mend(body)) }

// OpenDocsView shows you the documentation of a function, a type or a module.
//
// It stays in your context, so opening it again adds nothing. A name that several entries share opens each of them.
//
//	if err := views.OpenDocsView("files.EditFile"); err != nil {
//		panic(err)
//	}
//
// It fails with [core.NotFound], and the nearest names, if nothing that you can use has this name.
//
// Parameters:
//   - name: The key that a search gave, or the end of one, such as `EditFile`.
//
//gg:operation views.open_docs_view
func OpenDocsView(name string) error { return wire.ViewsOpenDocsView(name) }

// Close closes a view that you no longer need, to free room in your context.
//
// It returns how many views were closed, which is 0 if none matched. It fails with [core.InvalidArgument] if the
// selector is empty.
//
// Parameters:
//   - selector: A file's path, which closes every open part of it, or the label of a text or search view.
//
//gg:operation views.close
func Close(selector string) (int, error) { return wire.ViewsClose(selector) }
