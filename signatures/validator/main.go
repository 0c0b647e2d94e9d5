// Command validator runs an arm's reflector and keeps the catalogue that it prints, if that is valid.
//
//	validator LANGUAGE OUTPUT REFLECTOR [ARGUMENT...]
package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"

	"example.com/gg/internal/language/catalogue"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(args []string) error {
	if len(args) < 3 {
		return errors.New("usage: validator LANGUAGE OUTPUT REFLECTOR [ARGUMENT...]")
	}
	language, output := args[0], args[1]
	reflector := exec.Command(args[2], args[3:]...)
	reflector.Stderr = os.Stderr
	reflected, err := reflector.Output()
	if err != nil {
		return fmt.Errorf("the reflector of %s failed: %w", language, err)
	}
	finished, err := finish(language, reflected)
	if err != nil {
		return err
	}
	return os.WriteFile(output, finished, 0o644)
}

// finish validates a reflector's output and gives it the order and the layout that every catalogue has.
func finish(language string, reflected []byte) ([]byte, error) {
	c, err := catalogue.Parse(language, reflected)
	if err != nil {
		return nil, err
	}
	if err := c.Validate(); err != nil {
		return nil, fmt.Errorf("the documentation of the %s SDK is not valid:\n%w", language, err)
	}
	c.Sort()
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err = encoder.Encode(c)
	return out.Bytes(), err
}
