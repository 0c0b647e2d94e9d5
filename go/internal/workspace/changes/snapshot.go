package changes

import (
	"encoding/gob"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// version is that of the snapshot file, which holds it and then a snapshot. Both are in gob, as JSON would alter a name that is not UTF-8.
const version = 1

type snapshot struct {
	// Failure is why the workspace could not be listed.
	Failure string
	// Taken is when, in Unix nanoseconds.
	Taken   int64
	Files   map[string]state
	Ignored map[string]bool
}

// ignored reports whether path, or a folder above it, was left out of the list.
func (s *snapshot) ignored(path string) bool {
	for ; path != "."; path = filepath.Dir(path) {
		if s.Ignored[path] {
			return true
		}
	}
	return false
}

func (s *snapshot) save(path string) error {
	file, err := os.OpenFile(path+".tmp", os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	encoder := gob.NewEncoder(file)
	if err := errors.Join(encoder.Encode(version), encoder.Encode(s), file.Sync(), file.Close()); err != nil {
		return errors.Join(err, os.Remove(file.Name()))
	}
	return os.Rename(file.Name(), path)
}

func load(path string) (*snapshot, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	decoder, stored, s := gob.NewDecoder(file), 0, &snapshot{}
	if err = decoder.Decode(&stored); err == nil {
		if stored != version {
			return nil, fmt.Errorf("%s has version %d, and this gg reads version %d", path, stored, version)
		}
		err = decoder.Decode(s)
	}
	if err != nil {
		return nil, fmt.Errorf("%s is damaged: %w", path, err)
	}
	return s, nil
}
