package profile

import (
	"bytes"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"example.com/gg/internal/config"
	"example.com/gg/internal/text/textfile"
)

// file is a configuration file as it was at one moment.
type file struct {
	// path is its name, and target is where that leads.
	path, target string
	// named says that the user gave its name.
	named, exists bool
	mode          fs.FileMode
	data          []byte
	text          string
}

// readFile follows a link only if the user named the file: one in the workspace may be a program's work.
func readFile(path string, named bool) (*file, error) {
	f := &file{path: path, target: path, named: named, mode: 0o666}
	if target, err := filepath.EvalSymlinks(path); named && err == nil {
		f.target = target
	}
	opened, err := os.OpenFile(f.target, os.O_RDONLY|syscall.O_NOFOLLOW|syscall.O_NONBLOCK, 0)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return f, nil
	case errors.Is(err, syscall.ELOOP):
		return nil, fmt.Errorf("%s is a symbolic link: start the console with --config and the file that it leads to", path)
	case err != nil:
		return nil, fmt.Errorf("cannot read %s: %w", path, errors.Unwrap(err))
	}
	defer opened.Close()
	info, err := opened.Stat()
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a regular file", path)
	}
	var data bytes.Buffer
	f.text, err = textfile.ReadFrom(io.TeeReader(opened, &data), path, config.MaxFileBytes)
	f.exists, f.mode, f.data = true, info.Mode().Perm(), data.Bytes()
	return f, err
}

// revision tells this state of the file from any other.
func (f *file) revision() string {
	if !f.exists {
		return "absent"
	}
	return fmt.Sprintf("%x", sha256.Sum256(f.data))
}

// encoding is the one that the file's byte order mark names.
func (f *file) encoding() encoding.Encoding {
	switch {
	case bytes.HasPrefix(f.data, []byte("\xef\xbb\xbf")):
		return unicode.UTF8BOM
	case bytes.HasPrefix(f.data, []byte("\xff\xfe")):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case bytes.HasPrefix(f.data, []byte("\xfe\xff")):
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	}
	return unicode.UTF8
}

// encode fails if gg could not read the result.
func (f *file) encode(text string) ([]byte, error) {
	data, err := f.encoding().NewEncoder().Bytes([]byte(text))
	if len(data) > config.MaxFileBytes {
		return nil, fmt.Errorf("%s would be larger than the %d KiB that gg reads", f.path, config.MaxFileBytes>>10)
	}
	return data, err
}

var errChanged = errors.New("the file has changed since this page read it")

// save replaces the file in one step, unless it is no longer as it was read.
func (f *file) save(text string) (revision string, err error) {
	data, err := f.encode(text)
	if err != nil {
		return "", err
	}
	if f.mode&0o200 == 0 {
		return "", errors.New("it is read-only")
	}
	staged := filepath.Join(filepath.Dir(f.target), ".gg-"+rand.Text())
	out, err := os.OpenFile(staged, os.O_WRONLY|os.O_CREATE|os.O_EXCL, f.mode)
	if err != nil {
		return "", errors.Unwrap(err)
	}
	defer os.Remove(staged)
	_, err = out.Write(data)
	if err == nil && f.exists {
		err = out.Chmod(f.mode) // which the umask may have narrowed
	}
	if err := errors.Join(err, out.Sync(), out.Close()); err != nil {
		return "", err
	}
	if now, err := readFile(f.target, false); err != nil || now.revision() != f.revision() {
		return "", errChanged
	}
	return (&file{exists: true, data: data}).revision(), os.Rename(staged, f.target)
}
