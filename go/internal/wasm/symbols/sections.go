package symbols

import (
	"bytes"

	"example.com/gg/internal/wasm/wasmfile"
)

// module is the parts of a core module that symbols are read from.
type module struct {
	code   wasmfile.Section
	custom map[string][]byte
}

// modules returns the binary itself if it is a core module, and otherwise the core modules directly inside it.
func modules(wasm []byte, start uint64) ([]module, error) {
	parts, err := wasmfile.Split(wasm, start)
	if err != nil {
		return nil, err
	}
	if isModule(wasm) {
		whole, err := newModule(parts)
		return []module{whole}, err
	}
	var all []module
	for _, part := range parts {
		if part.ID == wasmfile.CoreModule && isModule(part.Body) {
			inner, err := modules(part.Body, part.Start)
			if err != nil {
				return nil, err
			}
			all = append(all, inner...)
		}
	}
	return all, nil
}

func newModule(parts []wasmfile.Section) (module, error) {
	m := module{custom: map[string][]byte{}}
	for _, part := range parts {
		switch part.ID {
		case wasmfile.Code:
			m.code = part
		case wasmfile.Custom:
			name, contents, err := wasmfile.Sized(part.Body)
			if err != nil {
				return module{}, err
			}
			m.custom[string(name)] = contents
		}
	}
	return m, nil
}

func isModule(wasm []byte) bool { return bytes.HasPrefix(wasm, []byte(wasmfile.ModuleHeader)) }
