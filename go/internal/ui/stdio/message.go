package stdio

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"example.com/gg/gg"
	"example.com/gg/internal/ui/present"
)

// version is that of the protocol.
const version = 1

// maxLine bounds a line from the host.
const maxLine = 16 << 20

// incoming is any message from the host.
type incoming struct {
	Type string `json:"type"`
	// ID is the host's own name for a request, and comes back in the answer.
	ID json.RawMessage `json:"id"`

	// Sandbox is the host's own name for one. The name may be empty.
	Sandbox string `json:"sandbox"`

	Schema    int       `json:"schema"`
	Libraries []library `json:"libraries"`
	Flags     []string  `json:"flags"`
	ForModel  bool      `json:"forModel"`

	present.Search
	Key string `json:"key"`

	Program *string `json:"program"`

	Call  int             `json:"call"`
	Value json.RawMessage `json:"value"`
	Error *string         `json:"error"`
}

type library struct {
	Name        string  `json:"name"`
	Description string  `json:"description"`
	TimeoutSecs float64 `json:"timeoutSecs"`
	Tools       []struct {
		Name         string          `json:"name"`
		Description  string          `json:"description"`
		InputSchema  json.RawMessage `json:"inputSchema"`
		OutputSchema json.RawMessage `json:"outputSchema"`
	} `json:"tools"`
}

// outgoing is any message to the host.
type outgoing struct {
	Type     string          `json:"type"`
	ID       json.RawMessage `json:"id,omitempty"`
	Sandbox  string          `json:"sandbox,omitempty"`
	Schema   int             `json:"schema,omitempty"`
	Language string          `json:"language,omitempty"`
	Warnings []string        `json:"warnings,omitempty"`
	Result   *gg.Result      `json:"result,omitempty"`
	Page     *gg.DocsPage    `json:"page,omitempty"`
	Text     string          `json:"text,omitempty"`
	Code     string          `json:"code,omitempty"`
	Error    string          `json:"error,omitempty"`

	Call       int    `json:"call,omitempty"`
	Library    string `json:"library,omitempty"`
	Tool       string `json:"tool,omitempty"`
	Capability string `json:"capability,omitempty"`
	Operation  string `json:"operation,omitempty"`
	Arguments  any    `json:"arguments,omitempty"`
	// Run is the id of the program that makes the call.
	Run json.RawMessage `json:"run,omitempty"`
}

// The codes of an error.
const (
	codeUsage    = "usage"
	codeCanceled = "canceled"
	codeInternal = "internal"
)

// readLine returns the next line, cut to one byte over maxLine if it is longer.
func readLine(in *bufio.Reader) (line []byte, _ error) {
	for {
		piece, err := in.ReadSlice('\n')
		line = append(line, piece[:min(len(piece), maxLine+1-len(line))]...)
		if !errors.Is(err, bufio.ErrBufferFull) {
			return bytes.TrimPrefix(line, []byte("\uFEFF")), err
		}
	}
}

// parse returns the message's id even with an error, if it can be read.
func parse(line []byte) (m incoming, _ error) {
	if len(line) > maxLine-len("\uFEFF") {
		return m, fmt.Errorf("a line must be under %d MiB", maxLine>>20)
	}
	decoder := json.NewDecoder(bytes.NewReader(line))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(&m)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		return m, fmt.Errorf("the field %q cannot be a JSON %s", wrong.Field, wrong.Value)
	} else if ok {
		return m, fmt.Errorf("a message is a JSON object, not a JSON %s", wrong.Value)
	} else if err != nil {
		return m, fmt.Errorf("the line is not a message: %w", err)
	}
	if _, err := decoder.Token(); err != io.EOF {
		return m, errors.New("a line holds one message, and nothing after it")
	}
	if !utf8.Valid(line) {
		return incoming{}, errors.New("the line is not UTF-8")
	}
	return m, nil
}
