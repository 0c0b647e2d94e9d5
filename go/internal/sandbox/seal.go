package sandbox

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"example.com/gg/internal/language"
)

// seal is how the files in a module's folder stood when it was built, by path.
type seal map[string]stamp

type stamp struct {
	size     int64
	modified time.Time
}

// sealModule notes the state of a module's folder, which holds a good build.
func (s *Sandbox) sealModule(preparation *language.Context, key string) {
	if s.options.Language.Checker == "" {
		return
	}
	dir, err := preparation.Dir()
	if err != nil {
		return
	}
	sealed := seal{}
	_ = filepath.WalkDir(filepath.Join(dir, language.ModuleDir(key)), func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			if info, err := entry.Info(); err == nil {
				sealed[path] = stamp{info.Size(), info.ModTime()}
			}
		}
		return nil
	})
	// With nothing built, the old seal goes on showing that what is built next is unchecked.
	if len(sealed) > 0 {
		s.seals[key] = sealed
	}
}

// broken passes over a file that has gone, which an arm notices by itself.
func (sealed seal) broken() bool {
	for path, was := range sealed {
		if info, err := os.Stat(path); err == nil && (info.Size() != was.size || !info.ModTime().Equal(was.modified)) {
			return true
		}
	}
	return false
}

// prepareSoundly prepares a program. If that fails while a module's files are not as they were built, the failure may
// be theirs, so they are thrown away and it tries once more. A program that is accepted pays for no check.
func (s *Sandbox) prepareSoundly(ctx context.Context, preparation *language.Context, program language.Program) (language.Prepared, error) {
	arm := s.options.Language
	prepared, err := arm.Arm.Prepare(preparation, program)
	if err == nil || ctx.Err() != nil {
		return prepared, err
	}
	var damaged []string
	for _, module := range program.Modules {
		if s.seals[module.Key].broken() {
			damaged = append(damaged, module.Key)
			if resetErr := preparation.ResetModule(module.Key); resetErr != nil {
				return prepared, resetErr
			}
		}
	}
	if damaged == nil {
		return prepared, err
	}
	again := NewPreparation(ctx, arm, &s.compile)
	again.Observe = preparation.Observe
	prepared, err = arm.Arm.Prepare(again, program)
	if rejection, rejected := errors.AsType[*language.Error](err); err == nil || rejected && rejection.Band.Authored() {
		for _, key := range damaged {
			s.sealModule(again, key)
		}
	}
	return prepared, err
}
