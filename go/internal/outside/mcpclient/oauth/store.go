package oauth

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/oauth2"
	"golang.org/x/sys/unix"

	"example.com/gg/internal/base/installed"
)

const (
	// formatVersion is that of a login's file.
	formatVersion = 1
	lockPoll      = 20 * time.Millisecond
)

// login is what is kept for one server. Its JSON form is a stored format.
type login struct {
	Version int `json:"version"`
	// Resource is the server, as its authorization server knows it.
	Resource     string `json:"resource,omitempty"`
	TokenURL     string `json:"tokenUrl,omitempty"`
	ClientID     string `json:"clientId,omitempty"`
	ClientSecret string `json:"clientSecret,omitempty"`
	// AuthStyle is how the token endpoint takes the client's secret: 1 in the form, 2 in a header, and 0 if unknown.
	AuthStyle    oauth2.AuthStyle `json:"authStyle,omitempty"`
	AccessToken  string           `json:"accessToken,omitempty"`
	RefreshToken string           `json:"refreshToken,omitempty"`
	Expiry       time.Time        `json:"expiry,omitzero"`
	// Scopes are those that were asked for, and Wanted those that the server has missed since.
	Scopes []string `json:"scopes,omitempty"`
	Wanted []string `json:"wanted,omitempty"`
}

func (l *login) take(token *oauth2.Token) {
	l.AccessToken, l.RefreshToken, l.Expiry = token.AccessToken, token.RefreshToken, token.Expiry
}

func (l *login) secrets() []string { return []string{l.AccessToken, l.RefreshToken, l.ClientSecret} }

// Folder holds the logins. It is blank if the environment names no place for them.
func Folder() string {
	folder, _ := installed.State(installed.Logins)
	return folder
}

// Within reports whether there is a folder of logins, and it lies in dir.
func Within(dir string) bool {
	outer, err := os.Stat(dir)
	folder, absent := filepath.EvalSymlinks(Folder())
	for ; err == nil && absent == nil && filepath.IsAbs(folder); folder = filepath.Dir(folder) {
		if info, err := os.Stat(folder); err == nil && os.SameFile(info, outer) {
			return true
		} else if folder == "/" {
			break
		}
	}
	return false
}

// Secrets returns the tokens of every login, for a record to strike out.
func Secrets() (secrets []string) {
	files, _ := os.ReadDir(Folder()) // what gg cannot read, no program of its can
	for _, file := range files {
		if kept, err := load(filepath.Join(Folder(), file.Name())); err == nil && strings.HasSuffix(file.Name(), ".json") {
			secrets = append(secrets, kept.secrets()...)
		}
	}
	return secrets
}

// fileFor names a login by its server's whole address, so that no other address is ever sent its tokens.
func fileFor(address string) string {
	if Folder() == "" {
		return ""
	}
	return filepath.Join(Folder(), fmt.Sprintf("%x.json", sha256.Sum256([]byte(address))))
}

// load returns an empty login if none is kept.
func load(path string) (kept login, err error) {
	data, err := os.ReadFile(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return login{}, nil
	case err != nil:
		return login{}, err
	case json.Unmarshal(data, &kept) != nil && kept.Version <= formatVersion || kept.Version < 1:
		return login{}, fmt.Errorf("the login in %s is damaged", path)
	case kept.Version > formatVersion:
		return login{}, fmt.Errorf("the login in %s was written by a newer gg", path)
	}
	return kept, nil
}

// save replaces a login in one step. Its caller holds the lock.
func save(path string, kept login) error {
	kept.Version = formatVersion
	file, err := os.CreateTemp(filepath.Dir(path), "partial-")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	if err := errors.Join(json.NewEncoder(file).Encode(kept), file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}

// makeFolder makes the folder of a login, for its owner alone.
func makeFolder(path string) error {
	if path == "" {
		return errors.New("there is nowhere to keep a login: set HOME or XDG_STATE_HOME")
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return os.Chmod(filepath.Dir(path), 0o700)
}

// lock keeps every other gg from changing a login. A refresh token may be good for only one use.
func lock(ctx context.Context, path string) (unlock func(), err error) {
	if err := makeFolder(path); err != nil {
		return nil, err
	}
	file, err := os.OpenFile(strings.TrimSuffix(path, ".json")+".lock", os.O_CREATE|os.O_RDWR, 0o600)
	if err != nil {
		return nil, err
	}
	for {
		if err = unix.Flock(int(file.Fd()), unix.LOCK_EX|unix.LOCK_NB); err == nil {
			return func() { _ = file.Close() }, nil
		}
		if !errors.Is(err, unix.EWOULDBLOCK) || ctx.Err() != nil {
			return nil, errors.Join(ctx.Err(), err, file.Close())
		}
		time.Sleep(lockPoll)
	}
}
