package changes

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"time"

	"example.com/gg/internal/workspace/files"
)

// The limits on one listing of the workspace.
const (
	MaxNames = 100_000
	MaxTime  = 10 * time.Second
)

// How much is read so that a file which is touched, or rewritten as it was, is not taken for modified.
const (
	maxDigestedFile  = 1 << 20
	maxDigestedBytes = 64 << 20
	maxDigestTime    = 2 * time.Second
)

type lister struct {
	workspace string
	excluded  []string
	maxNames  int
}

// list reports each file and symlink that is not ignored, and each name that is.
func (l lister) list(ctx context.Context, file func(files.Visited, stamp), ignored func(path string)) error {
	workspace, err := files.Open(l.workspace, files.Options{})
	if err != nil {
		return err
	}
	defer workspace.Close()
	limited, cancel := context.WithTimeout(ctx, MaxTime)
	defer cancel()
	names := 0
	err = workspace.Visit(limited, func(found files.Visited) error {
		switch names++; {
		case names > l.maxNames:
			return fmt.Errorf("the workspace has more than %d files and folders outside ignored folders", l.maxNames)
		case slices.Contains(l.excluded, found.Path):
			return fs.SkipDir
		case found.Ignored:
			ignored(found.Path)
		case found.Kind != files.KindDirectory:
			if now, err := stampOf(found.In, found.Name); err == nil {
				file(found, now)
			}
		}
		return nil
	})
	if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
		return fmt.Errorf("listing the workspace takes more than %s", MaxTime)
	}
	return err
}

func (l lister) take(ctx context.Context) (*snapshot, error) {
	s := &snapshot{Files: map[string]state{}, Ignored: map[string]bool{}}
	start, room := time.Now(), int64(maxDigestedBytes)
	s.Taken = start.UnixNano()
	wholeSeconds := true
	err := l.list(ctx, func(found files.Visited, now stamp) {
		file := state{Stamp: now}
		if now.Size <= min(maxDigestedFile, room) && time.Since(start) < maxDigestTime {
			room -= now.Size
			file.Digest = digest(found.In, found.Name, now)
		}
		s.Files[found.Path] = file
		wholeSeconds = wholeSeconds && now.Changed%int64(time.Second) == 0
	}, func(path string) { s.Ignored[path] = true })
	if err != nil {
		return nil, err
	}
	// File times move in ticks. Once this one is over, any write gives a file a stamp that it did not have.
	tick := 20 * time.Millisecond
	if wholeSeconds && len(s.Files) > 0 {
		tick = 2 * time.Second
	}
	time.Sleep(tick)
	return s, nil
}
