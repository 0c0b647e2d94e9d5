package componentize

import (
	"bytes"
	"encoding/binary"
	"errors"

	"example.com/gg/internal/wasmfile"
)

// blanks holds the shortest entry of each section that the encoder has no use for: a function that traps, and an empty
// passive segment.
var blanks = map[byte][]byte{wasmfile.Code: {3, 0, 0x00, 0x0b}, wasmfile.Data: {1, 0}}

// Wrap makes a component of a core module that carries its component type. It is safe for concurrent use.
//
// The encoder would spend most of its time validating code that the engine validates again. So it is given the module
// with blank functions and data, and the real ones are put into its result.
func Wrap(module []byte) ([]byte, error) {
	whole, err := wasmfile.Split(module, 0)
	if err != nil {
		return nil, err
	}
	var hollow []wasmfile.Section
	for _, section := range whole {
		if blank := blanks[section.ID]; blank != nil {
			count, _ := binary.Uvarint(section.Body)
			count = min(count, uint64(len(section.Body)))
			section.Body = append(binary.AppendUvarint(nil, count), bytes.Repeat(blank, int(count))...)
		}
		hollow = append(hollow, section)
	}
	component, err := encode(wasmfile.Join(module, hollow))
	if err != nil {
		return nil, err
	}

	parts, err := wasmfile.Split(component, 0)
	if err != nil {
		return nil, err
	}
	readBlocking(parts)
	code := wasmfile.Find(hollow, wasmfile.Code)
	for i, part := range parts {
		if part.ID != wasmfile.CoreModule {
			continue
		}
		inner, err := wasmfile.Split(part.Body, 0)
		if err != nil {
			return nil, err
		}
		if found := wasmfile.Find(inner, wasmfile.Code); found == nil || code == nil || !bytes.Equal(found.Body, code.Body) {
			continue
		}
		for j, section := range inner {
			if blanks[section.ID] != nil {
				inner[j] = *wasmfile.Find(whole, section.ID)
			}
		}
		parts[i].Body = wasmfile.Join(part.Body, inner)
		return wasmfile.Join(component, parts), nil
	}
	return nil, errors.New("componentizing: the component does not hold the module's code")
}
