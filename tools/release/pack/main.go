// Command pack writes one part of a .tar.gz. Parts are joined with cat, and the last is written with -last.
//
//	pack [-last] OUT MANIFEST
//
// Each line of MANIFEST is a name in the archive, a tab, and the file or tree to store there. A name alone is a folder.
// Links are followed, and the bytes depend only on names and contents.
package main

import (
	"archive/tar"
	"bufio"
	"bytes"
	"compress/gzip"
	"debug/elf"
	"errors"
	"flag"
	"io"
	"log"
	"os"
	"path/filepath"
	"strings"
	"time"
)

func main() {
	last := flag.Bool("last", false, "end the archive")
	flag.Parse()
	if flag.NArg() != 2 {
		log.Fatal("usage: pack [-last] OUT MANIFEST")
	}
	if err := pack(flag.Arg(0), flag.Arg(1), *last); err != nil {
		log.Fatal(err)
	}
}

func pack(out, manifest string, last bool) error {
	lines, err := os.ReadFile(manifest)
	if err != nil {
		return err
	}
	file, err := os.Create(out)
	if err != nil {
		return err
	}
	defer file.Close()
	buffered := bufio.NewWriterSize(file, 1<<20)
	compressed, err := gzip.NewWriterLevel(buffered, gzip.BestSpeed)
	if err != nil {
		return err
	}
	archive := tar.NewWriter(compressed)
	for line := range strings.Lines(string(lines)) {
		name, source, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "\t")
		if source == "" {
			err = addFolder(archive, name)
		} else {
			err = add(archive, name, source)
		}
		if err != nil {
			return err
		}
	}
	end := archive.Flush
	if last {
		end = archive.Close
	}
	return errors.Join(end(), compressed.Close(), buffered.Flush(), file.Close())
}

// Some tools take a time of zero for a missing one.
var modified = time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)

func addFolder(archive *tar.Writer, name string) error {
	return archive.WriteHeader(&tar.Header{Typeflag: tar.TypeDir, Name: name + "/", Mode: 0o755, ModTime: modified})
}

func add(archive *tar.Writer, name, source string) error {
	info, err := os.Stat(source)
	if err != nil {
		return err
	}
	if !info.IsDir() {
		return addFile(archive, name, source, info.Size())
	}
	entries, err := os.ReadDir(source)
	if err != nil {
		return err
	}
	if err := addFolder(archive, name); err != nil {
		return err
	}
	for _, entry := range entries {
		if err := add(archive, name+"/"+entry.Name(), filepath.Join(source, entry.Name())); err != nil {
			return err
		}
	}
	return nil
}

func addFile(archive *tar.Writer, name, source string, size int64) error {
	file, err := os.Open(source)
	if err != nil {
		return err
	}
	defer file.Close()
	contents := bufio.NewReader(file)
	// Bazel makes every output executable, so the contents decide.
	mode := int64(0o644)
	if start, _ := contents.Peek(len(elf.ELFMAG)); string(start) == elf.ELFMAG || bytes.HasPrefix(start, []byte("#!/")) {
		mode = 0o755
	}
	if err := archive.WriteHeader(&tar.Header{Name: name, Mode: mode, Size: size, ModTime: modified}); err != nil {
		return err
	}
	_, err = io.Copy(archive, contents)
	return err
}
