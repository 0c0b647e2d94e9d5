package componentize

import (
	"bytes"

	"example.com/gg/internal/wasm/wasmfile"
)

// aliases is the id of a component's section that picks functions out of the instances that it imports.
const aliases = 6

// readBlocking gives the adapter blocking-read where it asks for read. wasmtime finishes a plain read of a file only
// inside its own pollable, which gg replaces, so a file opened with O_NONBLOCK would never yield a byte.
func readBlocking(parts []wasmfile.Section) {
	for i, part := range parts {
		if part.ID == aliases {
			parts[i].Body = bytes.ReplaceAll(part.Body, sized("[method]input-stream.read"), sized("[method]input-stream.blocking-read"))
		}
	}
}

func sized(name string) []byte { return wasmfile.AppendSized(nil, []byte(name)) }
