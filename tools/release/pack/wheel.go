package main

import (
	"archive/zip"
	"compress/flate"
	"crypto/sha256"
	"encoding/base64"
	"encoding/csv"
	"errors"
	"io"
	"io/fs"
	"strconv"
)

// wheel is a zip file that ends with the checksum of each file in it.
type wheel struct {
	files  *zip.Writer
	record string
	rows   [][]string
}

func newWheel(out io.Writer, level int, record string) *wheel {
	files := zip.NewWriter(out)
	files.RegisterCompressor(zip.Deflate, func(to io.Writer) (io.WriteCloser, error) { return flate.NewWriter(to, level) })
	return &wheel{files: files, record: record}
}

// addFolder does nothing, since an installer makes only the folders that hold a file.
func (*wheel) addFolder(string) error { return nil }

func (w *wheel) create(name string, mode fs.FileMode) (io.Writer, error) {
	header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: modified}
	header.SetMode(mode)
	return w.files.CreateHeader(header)
}

func (w *wheel) addFile(name string, mode fs.FileMode, size int64, contents io.Reader) error {
	file, err := w.create(name, mode)
	if err != nil {
		return err
	}
	sum := sha256.New()
	_, err = io.Copy(io.MultiWriter(file, sum), contents)
	w.rows = append(w.rows, []string{name, "sha256=" + base64.RawURLEncoding.EncodeToString(sum.Sum(nil)), strconv.FormatInt(size, 10)})
	return err
}

func (w *wheel) Close() error {
	file, err := w.create(w.record, 0o644)
	if err != nil {
		return err
	}
	return errors.Join(csv.NewWriter(file).WriteAll(append(w.rows, []string{w.record, "", ""})), w.files.Close())
}
