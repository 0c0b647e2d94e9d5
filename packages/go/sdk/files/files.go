// Package files reads, writes, lists and searches the files of the workspace.
//
// A relative path starts at the workspace's root. A path that leads outside the workspace, whether by `..`, by being
// absolute or through a symbolic link, fails with [core.Refused], and an empty one with [core.InvalidArgument]. Results
// go to the program alone: open a view to see one.
package files

import "gg/internal/wire"

// FileRead is what was read from a file: some lines of text, or else the description of an image.
type FileRead struct {
	// The text of those lines, with no line numbers or footer added.
	Contents string
	// The number of the first line read, counting from 1.
	FirstLine int
	// The number of the last line read.
	LastLine int
	// How many lines the whole file has.
	TotalLines int
	// Whether Contents was cut short at 256 KiB.
	ByteTruncated bool
	// Nil for a text file. For an image, the only field that is set.
	Image *Image
}

// Image is a description of a PNG, JPEG, GIF or WebP file, without its pixels.
type Image struct {
	// The format, such as `image/png`.
	MediaType string
	// The name that the image is shown under.
	Label string
	// The size of the file.
	Bytes int
	// Whether the image was put in front of you, which only opening a view does.
	Shown bool
	// Why it was not shown.
	NotShownReason string
}

// EntryKind is what a directory entry is.
type EntryKind string

// The kinds of entry.
const (
	// A regular file.
	File EntryKind = "file"
	// A directory.
	Directory EntryKind = "directory"
	// Anything else.
	Other EntryKind = "other"
)

// DirEntry is one entry of a directory.
type DirEntry struct {
	// Its name, without the directory's path.
	Name string
	// What it is.
	Kind EntryKind
}

// SearchMatch is one line that matched a search.
type SearchMatch struct {
	// The file's path in the workspace.
	Path string
	// The line's number, counting from 1.
	Line int
	// The line. Past 200 characters it is cut, with a note of how many are missing.
	Text string
}

// ReadOptions says which lines of a file to read.
type ReadOptions struct {
	// The first line to read, counting from 1. The default is 1.
	Offset int
	// The most lines to read. The default is the rest of the file, or this agent's line cap if it has one.
	Limit int
}

// TreeOptions says where a tree starts and how deep it goes.
type TreeOptions struct {
	// The directory to draw. The default is the workspace's root.
	Path string
	// How many levels to draw. The default is 2, and more than 10 counts as 10.
	Depth int
}

// SearchOptions says where to search and how many matches to return.
type SearchOptions struct {
	// The directory or file to search. The default is the whole workspace.
	Path string
	// The most matches to return. The default is 50, and more than 200 counts as 200.
	Limit int
}

// ReadFile reads a file into the program, without showing it to you.
//
// One call returns at most 256 KiB. When LastLine is less than TotalLines, read on from a later offset.
//
//	read, err := files.ReadFile("main.go", files.ReadOptions{Offset: 40, Limit: 20})
//	if err != nil {
//		panic(err)
//	}
//	views.OpenText("in capitals", strings.ToUpper(read.Contents))
//
// It fails with [core.NotFound] if there is no such file, and [core.InvalidArgument] if the offset is past its end or a
// number is negative.
//
// Parameters:
//   - path: The file to read.
//   - options: The lines to read.
//
//gg:operation files.read_file
func ReadFile(path string, options ...ReadOptions) (FileRead, error) {
	o := wire.Options(options)
	read, err := wire.FilesReadFile(path, wire.Given(o.Offset), wire.Given(o.Limit))
	return wire.FileRead[FileRead](read), err
}

// WriteFile creates a text file, or replaces all that it holds.
//
// Missing parent directories are made. The write is atomic, and an existing file keeps its permissions.
//
// It returns the number of bytes written. It fails with [core.InvalidArgument] if the text is not UTF-8, and
// [core.IOError] if it cannot be written.
//
// Parameters:
//   - path: The file to write.
//   - contents: Its whole text, in UTF-8.
//
//gg:operation files.write_file
func WriteFile(path, contents string) (int, error) {
	written, err := wire.FilesWriteFile(path, contents)
	return int(written), err
}

// EditFile replaces the one occurrence of a string in a file.
//
// Every other byte stays as it was. Text written with plain newlines also matches a file with CRLF line ends, which
// the file keeps.
//
//	if err := files.EditFile("config.ini", "retries = 3", "retries = 5"); err != nil {
//		panic(err)
//	}
//
// It fails with [core.NotFound] if the file or the text is missing, and [core.Conflict], with the count, if the text
// occurs more than once.
//
// Parameters:
//   - path: The file to change.
//   - oldString: The exact text to replace, not a pattern. Include enough of its surroundings to make it unique.
//   - newString: The text to put in its place.
//
//gg:operation files.edit_file
func EditFile(path, oldString, newString string) error {
	return wire.FilesEditFile(path, oldString, newString)
}

// ListDir lists the entries of one directory, sorted by name.
//
// It fails with [core.NotFound] if there is no such directory.
//
// Parameters:
//   - path: The directory to list. The workspace's root is ".".
//
//gg:operation files.list_dir
func ListDir(path string) ([]DirEntry, error) {
	entries, err := wire.FilesListDir(&path)
	return wire.Each(entries, func(e wire.FilesDirEntry) DirEntry { return DirEntry{e.Name, EntryKind(e.Kind)} }), err
}

// Tree draws the files under a directory as indented text.
//
// Each level is indented by two spaces, and a directory's name ends with `/`. A directory at the last level says how
// many entries it hides. `.git` is left out, as is whatever `.gitignore`, `.ignore` or `.git/info/exclude` excludes.
// The text stops at 1,000 lines or 16 KiB, and says so when it does.
//
//	layout, err := files.Tree(files.TreeOptions{Path: "src", Depth: 3})
//	if err != nil {
//		panic(err)
//	}
//	views.OpenText("layout", layout)
//
// It fails with [core.NotFound] if the path does not exist, and [core.InvalidArgument] if it is not a directory or the
// depth is negative.
//
// Parameters:
//   - options: The directory and the depth.
//
//gg:operation files.tree
func Tree(options ...TreeOptions) (string, error) {
	o := wire.Options(options)
	return wire.FilesTree(wire.Given(o.Path), wire.Given(o.Depth))
}

// Search finds the lines that match a regular expression.
//
// The matches are ordered by path and then by line. There is no paging: a result as long as the limit may be
// incomplete, so narrow the path or the pattern. Binary files and `.git` are skipped, as is whatever `.gitignore`,
// `.ignore` or `.git/info/exclude` excludes.
//
//	matches, err := files.Search("TODO|FIXME", files.SearchOptions{Path: "src", Limit: 200})
//	if err != nil {
//		panic(err)
//	}
//	views.OpenText("to do", fmt.Sprint(len(matches), " lines"))
//
// It fails with [core.InvalidArgument] if the pattern is blank or malformed, and [core.NotFound] if the path does not
// exist.
//
// Parameters:
//   - query: The regular expression, which is tried on each line by itself.
//   - options: Where to search, and the most matches to return.
//
//gg:operation files.search
func Search(query string, options ...SearchOptions) ([]SearchMatch, error) {
	o := wire.Options(options)
	matches, err := wire.FilesSearch(query, wire.Given(o.Path), wire.Given(o.Limit))
	return wire.Each(matches, func(m wire.FilesSearchMatch) SearchMatch { return SearchMatch(m) }), err
}
