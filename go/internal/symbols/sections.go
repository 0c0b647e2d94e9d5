package symbols

import (
	"bytes"
	"encoding/binary"
	"errors"
)

const (
	headerSize    = 8
	customSection = 0
	codeSection   = 10
	// moduleSection is a core module inside a component.
	moduleSection = 1
)

var (
	moduleHeader = []byte("\x00asm\x01\x00\x00\x00")
	errMalformed = errors.New("not a whole WebAssembly binary")
)

// section is one section's contents, and where they start in the outermost binary.
type section struct {
	id    byte
	start uint64
	body  []byte
}

// sections splits a module or component that starts at the given offset.
func sections(wasm []byte, start uint64) ([]section, error) {
	if len(wasm) < headerSize || !bytes.HasPrefix(wasm, moduleHeader[:4]) {
		return nil, errMalformed
	}
	var all []section
	for rest := wasm[headerSize:]; len(rest) > 0; {
		body, after, err := sized(rest[1:])
		if err != nil {
			return nil, err
		}
		all = append(all, section{rest[0], start + uint64(len(wasm)-len(after)-len(body)), body})
		rest = after
	}
	return all, nil
}

// sized splits off a run of bytes that is preceded by its length.
func sized(data []byte) (run, rest []byte, err error) {
	size, n := binary.Uvarint(data)
	if n <= 0 || size > uint64(len(data)-n) {
		return nil, nil, errMalformed
	}
	return data[n:][:size], data[n:][size:], nil
}

// module is the parts of a core module that symbols are read from.
type module struct {
	code   section
	custom map[string][]byte
}

// modules returns the binary itself if it is a core module, and otherwise the core modules directly inside it.
func modules(wasm []byte, start uint64) ([]module, error) {
	parts, err := sections(wasm, start)
	if err != nil {
		return nil, err
	}
	if bytes.HasPrefix(wasm, moduleHeader) {
		whole, err := newModule(parts)
		return []module{whole}, err
	}
	var all []module
	for _, part := range parts {
		if part.id == moduleSection && bytes.HasPrefix(part.body, moduleHeader) {
			inner, err := modules(part.body, part.start)
			if err != nil {
				return nil, err
			}
			all = append(all, inner...)
		}
	}
	return all, nil
}

func newModule(parts []section) (module, error) {
	m := module{custom: map[string][]byte{}}
	for _, part := range parts {
		switch part.id {
		case codeSection:
			m.code = part
		case customSection:
			name, contents, err := sized(part.body)
			if err != nil {
				return module{}, err
			}
			m.custom[string(name)] = contents
		}
	}
	return m, nil
}
