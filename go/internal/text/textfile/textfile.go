// Package textfile reads text files that people hand to gg.
package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/dustin/go-humanize"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Read returns a file's text without its byte order mark. Its error is a sentence that names the file and the cause.
func Read(path string, maxBytes int) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", unreadable(path, err)
	}
	defer file.Close()
	return ReadFrom(file, path, maxBytes)
}

// ReadFrom is Read for an open stream.
func ReadFrom(r io.Reader, name string, maxBytes int) (string, error) {
	data, err := io.ReadAll(io.LimitReader(r, int64(maxBytes)+1))
	if err != nil {
		return "", unreadable(name, err)
	}
	if len(data) > maxBytes {
		return "", fmt.Errorf("%s is too large: the limit is %s", name, humanize.IBytes(uint64(maxBytes)))
	}
	text, _, err := transform.Bytes(transform.Chain(unicode.BOMOverride(transform.Nop), encoding.UTF8Validator), data)
	if bytes.IndexByte(data, 0) >= 0 && err != nil || bytes.IndexByte(text, 0) >= 0 {
		return "", fmt.Errorf("%s is a binary file, not UTF-8 text", name)
	}
	if err != nil {
		return "", fmt.Errorf("%s is not UTF-8 text: line %d has an invalid byte", name, 1+bytes.Count(text, []byte("\n")))
	}
	return string(text), nil
}

func unreadable(name string, err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	return fmt.Errorf("cannot read %s: %w", name, err)
}
