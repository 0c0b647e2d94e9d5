package main

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/gg/gg"
	"example.com/gg/internal/study/report"
	"example.com/gg/internal/study/results"
	"example.com/gg/internal/ui/terminal"
)

func studyReportCommand() *cobra.Command {
	var format reportFormat
	command := &cobra.Command{
		Use:   "report DIR | NAME",
		Short: "Print the report of a study's folder, finished or not",
		Args:  arguments(1, 1, "one study's folder or name"), ValidArgsFunction: folders,
		RunE: func(_ *cobra.Command, args []string) error {
			if err := format.check(); err != nil {
				return err
			}
			study, err := findStudy(args[0])
			if err != nil {
				return &gg.UsageError{Err: err}
			}
			r, err := report.Read(study)
			if err != nil {
				return err
			}
			return format.print(r)
		},
	}
	format.addFlags(command.Flags())
	return command
}

// findStudy opens a folder, or else the study of that name among those that had no --out.
func findStudy(name string) (*results.Study, error) {
	study, err := results.Open(name)
	if absent(err) && !strings.Contains(name, "/") {
		if parent, homeless := results.DefaultDir(); homeless == nil {
			study, err = results.Open(filepath.Join(parent, name))
		}
	}
	if absent(err) {
		return nil, fmt.Errorf("there is no study in %s: give the study's name, or the folder that holds its %s", name, results.ManifestFile)
	}
	return study, err
}

func absent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

// reportFormat is how a study's report is printed. With neither flag it is a table.
type reportFormat struct{ json, csv bool }

func (f *reportFormat) addFlags(flags *pflag.FlagSet) {
	flags.BoolVar(&f.json, "json", false, "print the report as JSON")
	flags.BoolVar(&f.csv, "csv", false, "print the report as CSV, with a row for each model and language")
}

func (f reportFormat) check() error {
	if f.json && f.csv {
		return usagef("pass --json or --csv, not both; the study's folder has the report in each form")
	}
	return nil
}

func (f reportFormat) print(r *report.Report) (err error) {
	var text strings.Builder
	switch {
	case f.json:
		if err := r.WriteJSON(&text); err != nil {
			return err
		}
		return printEncoded([]byte(text.String()))
	case f.csv:
		err = r.WriteSummaryCSV(&text)
	default:
		err = errors.Join(r.WriteTable(&text), r.WriteTimes(&text), r.WriteSpent(&text))
	}
	if err == nil {
		_, err = fmt.Print(terminal.Printable(text.String()))
	}
	return err
}
