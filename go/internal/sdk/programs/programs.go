// Package programs is the host side of the programs module: one agent's library of what it has submitted.
package programs

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"
	"unicode/utf8"

	"example.com/gg/internal/base/journal"
	"example.com/gg/internal/config"
	"example.com/gg/internal/operation/apierror"
	"example.com/gg/internal/text/excerpt"
)

const (
	idDigits = "0123456789abcdefghijklmnopqrstuvwxyz"
	// maxCollisions is how many ids in a row may turn out to be taken.
	maxCollisions = 16
	// maxErrorBytes is how much of a failure an entry keeps, and maxListed how many ids an error lists.
	maxErrorBytes = 2 << 10
	maxListed     = 50
)

// Entry is stored in run records.
type Entry struct {
	ID     string `json:"id"`
	Turn   int    `json:"turn"`
	Source string `json:"source"`
	// Error is empty if the program succeeded.
	Error string `json:"error,omitempty"`
}

// HistoryEntry is an entry without its source.
type HistoryEntry struct {
	ID                 string
	Turn, Lines, Chars uint32
	OK                 bool
	Error              *string
}

// Library is not safe for concurrent use.
type Library struct {
	settings config.Programs
	entries  *journal.Map[Entry]
	// issued holds every id that was ever given out.
	issued *journal.Map[bool]
	rerun  *string
}

// New returns the library as the journal left it.
func New(j *journal.Journal, settings config.Programs) *Library {
	return &Library{settings: settings, entries: journal.NewMap[Entry](j, "programs"), issued: journal.NewMap[bool](j, "programIds")}
}

// NewID returns a random id that the agent has never had.
func (l *Library) NewID() (string, error) {
	id := make([]byte, l.settings.IDLength)
	for range maxCollisions {
		for i := range id {
			id[i] = idDigits[rand.IntN(len(idDigits))]
		}
		if _, taken := l.issued.Get(string(id)); !taken {
			l.issued.Set(string(id), true)
			return string(id), nil
		}
	}
	return "", fmt.Errorf("%d program ids in a row were taken: raise programs.idLength", maxCollisions)
}

// Save adds an entry, and drops the oldest if there are then too many.
func (l *Library) Save(entry Entry) {
	entry.Error = excerpt.Middle(entry.Error, maxErrorBytes/2)
	l.entries.Set(entry.ID, entry)
	for l.settings.Keep > 0 && l.entries.Len() > l.settings.Keep {
		l.entries.Delete(l.entries.Keys()[0])
	}
}

// History lists the programs held, oldest first.
func (l *Library) History(context.Context) ([]HistoryEntry, error) {
	var history []HistoryEntry
	for _, entry := range l.entries.All() {
		listed := HistoryEntry{ID: entry.ID, Turn: uint32(entry.Turn), Chars: uint32(utf8.RuneCountInString(entry.Source)), OK: entry.Error == ""}
		for range strings.Lines(entry.Source) {
			listed.Lines++
		}
		if !listed.OK {
			listed.Error = &entry.Error
		}
		history = append(history, listed)
	}
	return history, nil
}

// Get returns a program's source.
func (l *Library) Get(_ context.Context, id string) (string, error) {
	if entry, ok := l.entries.Get(id); ok {
		return entry.Source, nil
	}
	held := "none"
	if ids := l.entries.Keys(); len(ids) > maxListed {
		held = fmt.Sprintf("%d older ones, %s", len(ids)-maxListed, strings.Join(ids[len(ids)-maxListed:], ", "))
	} else if len(ids) > 0 {
		held = strings.Join(ids, ", ")
	}
	return "", apierror.New(apierror.NotFound, "there is no program %.100q; the library holds %s", id, held)
}

// Rerun asks for a program to be run once the one that asks has ended.
func (l *Library) Rerun(_ context.Context, source string) error {
	switch {
	case strings.TrimSpace(source) == "":
		return apierror.New(apierror.InvalidArgument, "the source is blank")
	case l.rerun != nil:
		return apierror.New(apierror.Refused, "this program has already asked for a rerun")
	}
	l.rerun = &source
	return nil
}

// TakeRerun returns the program that was asked for, and forgets it.
func (l *Library) TakeRerun() (source string, asked bool) {
	if l.rerun == nil {
		return "", false
	}
	source, l.rerun = *l.rerun, nil
	return source, true
}
