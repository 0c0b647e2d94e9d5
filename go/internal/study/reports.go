package study

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"strings"
	"syscall"

	"example.com/gg/gg"
	"example.com/gg/internal/base/installed"
	"example.com/gg/internal/study/report"
	"example.com/gg/internal/study/results"
)

// DefaultDir is the folder of a study that is given no other.
func DefaultDir(name string) (string, error) {
	parent, err := installed.State(installed.Studies)
	return filepath.Join(parent, name), err
}

// ReportOf reads the study in a folder, or else the one of that name in its default folder.
func ReportOf(name string) (*report.Report, error) {
	absent := func(err error) bool { return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) }
	study, err := results.Open(name)
	if dir, homeless := DefaultDir(name); absent(err) && !strings.Contains(name, "/") && homeless == nil {
		study, err = results.Open(dir)
	}
	if absent(err) {
		err = fmt.Errorf("there is no study in %s: give the study's name, or the folder that holds its %s", name, results.ManifestFile)
	}
	if err != nil {
		return nil, &gg.UsageError{Err: err}
	}
	return report.Read(study)
}

// writeReports puts a study's report into its folder, in each form.
func writeReports(study *results.Study) (*report.Report, error) {
	r, err := report.Read(study)
	if err != nil {
		return nil, err
	}
	for name, write := range map[string]func(io.Writer) error{
		results.ReportJSONFile:     r.WriteJSON,
		results.ReportCSVFile:      r.WriteSummaryCSV,
		results.DifferencesCSVFile: r.WriteDifferencesCSV,
		results.TrialsCSVFile:      r.WriteTrialsCSV,
	} {
		var text bytes.Buffer
		if err := write(&text); err != nil {
			return nil, err
		}
		if err := writeWhole(filepath.Join(study.Dir, name), text.Bytes()); err != nil {
			return nil, err
		}
	}
	return r, nil
}
