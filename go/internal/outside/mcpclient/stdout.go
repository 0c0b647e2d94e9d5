package mcpclient

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
)

var errLongLine = fmt.Errorf("it wrote a line of more than %d bytes", maxMessage)

// sift passes on the lines of a server's standard output that are JSON-RPC, and gives the others to stray.
// It returns why it stopped, or nil at the end of the output.
func sift(stdout io.Reader, messages, stray io.Writer) error {
	lines := bufio.NewScanner(stdout)
	lines.Buffer(nil, maxMessage)
	for lines.Scan() {
		line, to := bytes.TrimSpace(bytes.TrimPrefix(lines.Bytes(), []byte("\uFEFF"))), stray
		if isMessage(line) {
			to = messages
		}
		// The scanner's buffer may go on into the next line, so nothing is appended to this one in place.
		if _, err := to.Write(append(line[:len(line):len(line)], '\n')); err != nil {
			return err
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return errLongLine
	}
	return lines.Err()
}

// isMessage tells a message, or a batch of them, from a log line, which may be JSON too.
func isMessage(line []byte) bool {
	batch := make([]struct{ JSONRPC string }, 1)
	if bytes.HasPrefix(line, []byte("[")) {
		return json.Unmarshal(line, &batch) == nil && len(batch) > 0 && batch[0].JSONRPC == "2.0"
	}
	return json.Unmarshal(line, &batch[0]) == nil && batch[0].JSONRPC == "2.0"
}
