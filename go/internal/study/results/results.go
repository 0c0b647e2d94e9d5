// Package results reads a study's output folder. It may be read while the study runs.
package results

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"example.com/gg/internal/record"
	"example.com/gg/internal/study/trial"
)

// The names in a study's folder.
const (
	ManifestFile = "manifest.json"
	// TrialsFolder has a folder for each trial that has begun, named by its id.
	TrialsFolder = "trials"
	// ResultFile is written last in a trial's folder, and is what makes the trial finished.
	ResultFile = "result.json"
	// AttemptsFolder keeps the folders of attempts that were interrupted or retried. They count only towards the cost.
	AttemptsFolder = "attempts"
	// LockFile is locked by the process that runs the study.
	LockFile           = "lock"
	ReportJSONFile     = "report.json"
	ReportCSVFile      = "report.csv"
	DifferencesCSVFile = "differences.csv"
	TrialsCSVFile      = "trials.csv"
)

// Study is an output folder as it was when it was read.
type Study struct {
	Dir      string
	Manifest *Manifest
	// Trials are the finished ones, in the order of their ids.
	Trials []trial.Result
}

// List returns the sorted names of the folders in parent that hold a study. A parent that is absent holds none.
func List(parent string) (names []string, err error) {
	entries, err := os.ReadDir(parent)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, entry := range entries {
		if _, err := os.Stat(filepath.Join(parent, entry.Name(), ManifestFile)); err == nil {
			names = append(names, entry.Name())
		}
	}
	return names, err
}

// Open reads a study's manifest and its finished trials.
func Open(dir string) (*Study, error) {
	manifest, err := ReadManifest(dir)
	if err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(filepath.Join(dir, TrialsFolder))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	study := &Study{Dir: dir, Manifest: manifest}
	for _, entry := range entries {
		if !entry.IsDir() || !record.IsID(entry.Name()) {
			continue
		}
		if result, err := ReadTrial(dir, entry.Name()); err == nil {
			study.Trials = append(study.Trials, result)
		} else if !errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("%w; delete that file to have the trial run again", err)
		}
	}
	return study, nil
}

// ReadManifest reads the manifest alone. Its error is fs.ErrNotExist if dir holds no study.
func ReadManifest(dir string) (*Manifest, error) {
	path := filepath.Join(dir, ManifestFile)
	var manifest Manifest
	err := readVersioned(path, Version, &manifest)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("%s holds no study: %w", dir, err)
	case err != nil:
		return nil, err
	case manifest.Version < 1 || manifest.Repeats < 1:
		return nil, fmt.Errorf("%s is not a study's manifest", path)
	}
	return &manifest, nil
}

// ReadTrial reads one trial's result. Its error is fs.ErrNotExist if the trial is unfinished, or id is no id.
func ReadTrial(dir, id string) (result trial.Result, err error) {
	if !record.IsID(id) {
		return result, fmt.Errorf("there is no trial %q: %w", id, fs.ErrNotExist)
	}
	path := filepath.Join(TrialDir(dir, id), ResultFile)
	if err := readVersioned(path, trial.Version, &result); err != nil {
		return trial.Result{}, err
	}
	if result.ID != id || !slices.Contains([]trial.Verdict{trial.Pass, trial.Fail, trial.Faulted}, result.Verdict) {
		return trial.Result{}, fmt.Errorf("%s is not the result of the trial %s", path, id)
	}
	return result, nil
}

// TrialDir is a trial's folder. An id from outside must first have been accepted by ReadTrial.
func TrialDir(dir, id string) string { return filepath.Join(dir, TrialsFolder, id) }

// RecordPath is a trial's record.
func RecordPath(dir, id string) string { return filepath.Join(TrialDir(dir, id), record.FileName) }

// Running reports whether a process is running the study now.
func Running(dir string) bool {
	file, err := os.Open(filepath.Join(dir, LockFile))
	if err != nil {
		return false
	}
	defer file.Close()
	return record.Live(file)
}

func readVersioned(path string, newest int, into any) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	var head struct{ Version int }
	if json.Unmarshal(data, &head) == nil && head.Version > newest {
		return fmt.Errorf("%s has version %d, and this gg reads version %d: use a newer gg", path, head.Version, newest)
	}
	if err := json.Unmarshal(data, into); err != nil {
		return fmt.Errorf("%s is damaged: %w", path, err)
	}
	return nil
}
