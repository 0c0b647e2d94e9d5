package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/gg/internal/study"
	"example.com/gg/internal/study/report"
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
			r, err := study.ReportOf(args[0])
			if err != nil {
				return err
			}
			return format.print(r)
		},
	}
	format.addFlags(command.Flags())
	return command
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
		return terminal.PrintEncoded([]byte(text.String()))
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
