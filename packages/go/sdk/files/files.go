// Package files reads, writes, lists and searches the files of the workspace.
//
// A relative path starts at the workspace's root. A path that leads outside the workspace, whether by `..`, by being
// absolute or through a symbolic link, fails with [core.Refused], and an empty one with [core.InvalidArgument]. Results
// go to the program alone: open a view to see one.
package files

import (
	"encoding/base64"

	"gg/internal/wire"
)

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
	// Whether a view of these lines left out their middle. The text here is always whole.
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
	// The whole line, without its line end.
	Text string
}

// FileStat is what is known of a file or a directory.
type FileStat struct {
	// What it is.
	Kind EntryKind
	// Its size in bytes.
	Size int
	// Its permission bits, such as `0o644`.
	Mode int
	// When it was last changed, in seconds since 1970.
	Modified float64
	// Where it points, if the path is a symbolic link.
	LinkTarget string
}

// ReadOptions says which lines of a file to read, and how.
type ReadOptions struct {
	// The first line to read, counting from 1. The default is 1.
	Offset int
	// The most lines to read. The default is the rest of the file.
	Limit int
	// The encoding, such as `latin1` or `utf-16`. The default is what a byte order mark declares, or else UTF-8.
	Encoding string
}

// WriteOptions says how to store a text.
type WriteOptions struct {
	// The encoding, such as `latin1` or `utf-16`. The default is what a byte order mark declares, or else UTF-8.
	Encoding string
}

// EditOptions says how much to replace, and how to read the file.
type EditOptions struct {
	// Replaces every occurrence, of which there must be at least one.
	ReplaceAll bool
	// The encoding, such as `latin1` or `utf-16`. The default is what a byte order mark declares, or else UTF-8.
	Encoding string
}

// BytesOptions says which bytes of a file to read.
type BytesOptions struct {
	// How many bytes to skip. The default is 0.
	Offset int
	// The most bytes to read. The default is the rest of the file.
	Limit int
}

// GlobOptions says where a pattern starts, and what it leaves out.
type GlobOptions struct {
	// The directory where the pattern starts. The default is the workspace's root.
	Path string
	// Leaves out whatever `.gitignore`, `.ignore` or `.git/info/exclude` excludes.
	SkipIgnored bool
}

// CopyOptions says what a copy does about its destination.
type CopyOptions struct {
	// Replaces files that exist, and merges a directory into one that exists.
	Overwrite bool
}

// MoveOptions says what a move does about its destination.
type MoveOptions struct {
	// Replaces a file that is at the destination.
	Overwrite bool
}

// RemoveOptions says how much to delete.
type RemoveOptions struct {
	// Also deletes all that a directory holds.
	Recursive bool
}

// TreeOptions says where a tree starts and how deep it goes.
type TreeOptions struct {
	// The directory to draw. The default is the workspace's root.
	Path string
	// How many levels to draw. The default is 2.
	Depth int
}

// SearchOptions says where to search and how many matches to return.
type SearchOptions struct {
	// The directory or file to search. The default is the whole workspace.
	Path string
	// The most matches to return. The default is all of them.
	Limit int
}

// ReadFile reads a text file into the program, without showing it to you.
//
// It returns all that was asked for, up to 64 MiB, or fails. A byte order mark is left out of the text.
//
//	read, err := files.ReadFile("main.go", files.ReadOptions{Offset: 40, Limit: 20})
//	if err != nil {
//		panic(err)
//	}
//	views.OpenText("in capitals", strings.ToUpper(read.Contents))
//
// It fails with [core.NotFound] if there is no such file; [core.InvalidArgument] if its bytes do not decode or the
// offset is past its end; and [core.LimitExceeded] past 64 MiB.
//
// Parameters:
//   - path: The file to read.
//   - options: The lines to read, and the encoding.
//
//gg:operation files.read_file
func ReadFile(path string, options ...ReadOptions) (FileRead, error) {
	o := wire.Options(options)
	read, err := wire.FilesReadFile(path, wire.Given(o.Offset), wire.Given(o.Limit), wire.Given(o.Encoding))
	return wire.FileRead[FileRead](read), err
}

// WriteFile creates a text file, or replaces all that it holds.
//
// Missing parent directories are made. An existing file keeps its byte order mark and the encoding that it declares,
// and its permissions, owner and links.
//
// It returns the number of bytes written. It fails with [core.Refused] if the file is read-only; [core.Conflict] if
// another agent has changed it since you read it; and [core.InvalidArgument] if the encoding cannot hold the text.
//
// Parameters:
//   - path: The file to write.
//   - contents: Its whole text, in UTF-8.
//   - options: The encoding to store it in.
//
//gg:operation files.write_file
func WriteFile(path, contents string, options ...WriteOptions) (int, error) {
	return wire.FilesWriteFile(path, contents, wire.Given(wire.Options(options).Encoding))
}

// EditFile replaces the one occurrence of a string in a file, or all of them.
//
// Every other byte stays as it was. Text written with plain newlines also matches a file with CRLF line ends, which the
// file keeps.
//
//	if err := files.EditFile("config.ini", "retries = 3", "retries = 5"); err != nil {
//		panic(err)
//	}
//
// It fails with [core.NotFound] if the file or the text is missing; [core.Conflict], with the count, if the text occurs
// more than once and not all are to be replaced; and [core.Refused] if the file is read-only.
//
// Parameters:
//   - path: The file to change.
//   - oldString: The exact text to replace, not a pattern. Include enough of its surroundings to make it unique.
//   - newString: The text to put in its place.
//   - options: Whether to replace all, and the encoding.
//
//gg:operation files.edit_file
func EditFile(path, oldString, newString string, options ...EditOptions) error {
	o := wire.Options(options)
	return wire.FilesEditFile(path, oldString, newString, o.ReplaceAll, wire.Given(o.Encoding))
}

// ReadBytes reads the bytes of any file, exactly as they are stored.
//
// It returns fewer than the limit only where the file ends.
//
// It fails with [core.NotFound] if there is no such file, and [core.LimitExceeded] past 64 MiB.
//
// Parameters:
//   - path: The file to read.
//   - options: The bytes to read.
//
//gg:operation files.read_bytes
func ReadBytes(path string, options ...BytesOptions) ([]byte, error) {
	o := wire.Options(options)
	encoded, err := wire.FilesReadBytes(path, wire.Given(o.Offset), wire.Given(o.Limit))
	if err != nil {
		return nil, err
	}
	return base64.StdEncoding.DecodeString(encoded)
}

// WriteBytes creates a file from bytes, or replaces all that it holds.
//
// Missing parent directories are made. An existing file keeps its permissions, owner and links.
//
// It returns the number of bytes written. It fails with [core.Refused] if the file is read-only, and [core.Conflict] if
// another agent has changed it since you read it.
//
// Parameters:
//   - path: The file to write.
//   - data: All of its bytes.
//
//gg:operation files.write_bytes
func WriteBytes(path string, data []byte) (int, error) {
	return wire.FilesWriteBytes(path, base64.StdEncoding.EncodeToString(data))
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
// The matches are ordered by path and then by line. It returns every match unless a limit is given, and fails past
// 100,000. Binary files and `.git` are skipped, as is whatever `.gitignore`, `.ignore` or `.git/info/exclude` excludes.
//
//	matches, err := files.Search("TODO|FIXME", files.SearchOptions{Path: "src"})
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

// Glob finds the files and directories whose paths match a pattern.
//
// `*` and `?` match within a name, hidden ones too, and `**` matches any number of directories. `[ab]` and `{js,ts}`
// give choices. No wildcard enters `.git` or a symbolic link.
//
// It returns the paths from the workspace's root, sorted. It fails with [core.InvalidArgument] if the pattern is
// malformed, and [core.LimitExceeded] past 200,000 paths.
//
// Parameters:
//   - pattern: The pattern, such as `src/**/*.json`. One that ends in `/` matches only directories.
//   - options: Where it starts, and whether to skip what is ignored.
//
//gg:operation files.glob
func Glob(pattern string, options ...GlobOptions) ([]string, error) {
	o := wire.Options(options)
	return wire.FilesGlob(pattern, wire.Given(o.Path), o.SkipIgnored)
}

// Stat gives the kind, size, permissions and time of a file or directory.
//
// A symbolic link is followed, unless it leads nowhere in the workspace.
//
// It fails with [core.NotFound] if the path does not exist.
//
// Parameters:
//   - path: The file or directory to describe.
//
//gg:operation files.stat
func Stat(path string) (FileStat, error) {
	s, err := wire.FilesStat(path)
	return FileStat{EntryKind(s.Kind), s.Size, s.Mode, s.Modified, wire.Or(s.LinkTarget, "")}, err
}

// Copy copies a file or a whole directory, with its permissions.
//
// Missing parent directories are made. Symbolic links inside a directory are copied as links.
//
// It fails with [core.NotFound] if the source is missing, and [core.Conflict] if the destination exists and is not to
// be overwritten.
//
// Parameters:
//   - source: The file or directory to copy.
//   - destination: The copy's own path, not the directory to put it in.
//   - options: Whether to overwrite.
//
//gg:operation files.copy
func Copy(source, destination string, options ...CopyOptions) error {
	return wire.FilesCopy(source, destination, wire.Options(options).Overwrite)
}

// Move moves or renames a file or a directory.
//
// Missing parent directories are made.
//
// It fails with [core.NotFound] if the source is missing, and [core.Conflict] if the destination is a directory, or
// exists and is not to be overwritten.
//
// Parameters:
//   - source: The file or directory to move.
//   - destination: Its whole new path, not the directory to put it in.
//   - options: Whether to overwrite.
//
//gg:operation files.move
func Move(source, destination string, options ...MoveOptions) error {
	return wire.FilesMove(source, destination, wire.Options(options).Overwrite)
}

// Remove deletes a file or a directory.
//
// Of a symbolic link, only the link is deleted.
//
// It fails with [core.NotFound] if the path does not exist, and [core.Conflict] if a directory is not empty and the
// removal is not recursive.
//
// Parameters:
//   - path: What to delete.
//   - options: Whether to delete what a directory holds.
//
//gg:operation files.remove
func Remove(path string, options ...RemoveOptions) error {
	return wire.FilesRemove(path, wire.Options(options).Recursive)
}

// MakeDir makes a directory, and any parents that it lacks.
//
// It is no error if the directory exists.
//
// It fails with [core.Conflict] if a file is in the way.
//
// Parameters:
//   - path: The directory to make.
//
//gg:operation files.make_dir
func MakeDir(path string) error {
	return wire.FilesMakeDir(path)
}

// SetMode sets the permissions of a file or directory, as `chmod` does.
//
// It fails with [core.NotFound] if the path does not exist, and [core.InvalidArgument] if the mode has other bits than
// the nine permissions.
//
// Parameters:
//   - path: The file or directory to change.
//   - mode: The permission bits, such as `0o755`.
//
//gg:operation files.set_mode
func SetMode(path string, mode int) error {
	return wire.FilesSetMode(path, mode)
}
