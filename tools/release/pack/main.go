// Command pack writes a wheel, or one part of a .tar.gz. Parts are joined with cat, and the last is written with -last.
//
//	pack [-small] [-last | -wheel RECORD] OUT MANIFEST
//
// Each line of MANIFEST is a name in the archive, a tab, and the file or tree to store there. A name alone is a folder.
// Links are followed, and the bytes depend only on names and contents.
package main

import (
	"bufio"
	"bytes"
	"compress/flate"
	"debug/elf"
	"errors"
	"flag"
	"io"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"strings"
	"time"
)

var (
	last   = flag.Bool("last", false, "end the archive")
	small  = flag.Bool("small", false, "take longer, for a smaller file")
	record = flag.String("wheel", "", "write a wheel, whose list of files has this `NAME`")
)

// Some tools take a time of zero for a missing one.
var modified = time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)

type archive interface {
	addFolder(name string) error
	addFile(name string, mode fs.FileMode, size int64, contents io.Reader) error
	io.Closer
}

func main() {
	flag.Parse()
	if flag.NArg() != 2 {
		log.Fatal("usage: pack [-small] [-last | -wheel RECORD] OUT MANIFEST")
	}
	if err := pack(flag.Arg(0), flag.Arg(1)); err != nil {
		log.Fatal(err)
	}
}

func pack(out, manifest string) error {
	lines, err := os.ReadFile(manifest)
	if err != nil {
		return err
	}
	file, err := os.Create(out)
	if err != nil {
		return err
	}
	defer file.Close()
	buffered, level := bufio.NewWriterSize(file, 1<<20), flate.BestSpeed
	if *small {
		level = 4
	}
	var to archive
	if *record != "" {
		to = newWheel(buffered, level, *record)
	} else if to, err = newTarball(buffered, level, *last); err != nil {
		return err
	}
	for line := range strings.Lines(string(lines)) {
		name, source, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "\t")
		if source == "" {
			err = to.addFolder(name)
		} else {
			err = add(to, name, source)
		}
		if err != nil {
			return err
		}
	}
	return errors.Join(to.Close(), buffered.Flush(), file.Close())
}

func add(to archive, name, source string) error {
	info, err := os.Stat(source)
	if err != nil {
		return err
	}
	if !info.IsDir() {
		return addFile(to, name, source, info.Size())
	}
	entries, err := os.ReadDir(source)
	if err != nil {
		return err
	}
	if err := to.addFolder(name); err != nil {
		return err
	}
	for _, entry := range entries {
		if err := add(to, name+"/"+entry.Name(), filepath.Join(source, entry.Name())); err != nil {
			return err
		}
	}
	return nil
}

func addFile(to archive, name, source string, size int64) error {
	file, err := os.Open(source)
	if err != nil {
		return err
	}
	defer file.Close()
	contents := bufio.NewReader(file)
	// Bazel makes every output executable, so the contents decide.
	mode := fs.FileMode(0o644)
	if start, _ := contents.Peek(len(elf.ELFMAG)); string(start) == elf.ELFMAG || bytes.HasPrefix(start, []byte("#!/")) {
		mode = 0o755
	}
	return to.addFile(name, mode, size, contents)
}
