package main

import (
	"archive/tar"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
)

type tarball struct {
	files      *tar.Writer
	compressed *gzip.Writer
	last       bool
}

func newTarball(out io.Writer, level int, last bool) (tarball, error) {
	compressed, err := gzip.NewWriterLevel(out, level)
	return tarball{tar.NewWriter(compressed), compressed, last}, err
}

func (t tarball) addFolder(name string) error {
	return t.files.WriteHeader(&tar.Header{Typeflag: tar.TypeDir, Name: name + "/", Mode: 0o755, ModTime: modified})
}

func (t tarball) addFile(name string, mode fs.FileMode, size int64, contents io.Reader) error {
	if err := t.files.WriteHeader(&tar.Header{Name: name, Mode: int64(mode), Size: size, ModTime: modified}); err != nil {
		return err
	}
	_, err := io.Copy(t.files, contents)
	return err
}

func (t tarball) Close() error {
	end := t.files.Flush
	if t.last {
		end = t.files.Close
	}
	return errors.Join(end(), t.compressed.Close())
}
