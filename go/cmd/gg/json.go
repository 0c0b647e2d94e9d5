package main

import (
	"bytes"
	"encoding/json"
	"os"

	"example.com/gg/internal/ui/terminal"
)

func printJSON(value any) error {
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	return printEncoded(line.Bytes())
}

func printEncoded(line []byte) error {
	_, err := os.Stdout.Write(terminal.PrintableJSON(line))
	return err
}
