package componentize

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/gg/internal/base/recent"
	"example.com/gg/internal/wasm/wasmfile"
)

// The ids of a component's sections.
const (
	coreTypes        = 3
	componentImports = 10
)

// shell is a component that imports a core module, and offers it the functions in imports.
type shell struct {
	imports []function
	binary  []byte
}

// shells has one for each set of exports and component type, which in practice is one for each arm.
var shells = recent.Cache[[sha256.Size]byte, shell]{Size: 8}

// AddShell returns a core module, which carries its component type, together with a shell that makes a component of it.
// The module's table is emptied. It is safe for concurrent use.
//
// A shell depends on nothing but the module's outline, and also fits a module that imports less. So the last one is
// used again, and is widened when a module imports something new.
func AddShell(module []byte) ([]byte, error) {
	m, err := parse(module)
	if err != nil {
		return nil, fmt.Errorf("componentizing: %w", err)
	}
	fitting, err := shellFor(m.outline)
	if err != nil {
		return nil, err
	}
	return wasmfile.WithShell(m.emptyTable(), fitting.binary), nil
}

func shellFor(own outline) (shell, error) {
	if slices.ContainsFunc(own.imports, isIntrinsic) {
		return newShell(own)
	}
	wide := own
	wide.imports = nil
	key := sha256.Sum256(wide.module())
	kept, found := shells.Get(key)
	wide.imports = asSet(slices.Concat(own.imports, kept.imports))
	if found && len(wide.imports) == len(kept.imports) {
		return kept, nil
	}
	wider, err := newShell(wide)
	if err != nil {
		// An error must be about this module alone.
		return newShell(own)
	}
	shells.Put(key, wider)
	return wider, nil
}

// isIntrinsic reports whether an import is more than a plain function of the world or of WASI. The engine may refuse a
// shell that has one, so that shell must not reach another program.
func isIntrinsic(f function) bool { return strings.ContainsAny(f.module+f.name, "[$") }

func newShell(o outline) (shell, error) {
	component, err := Wrap(o.module())
	if err != nil {
		return shell{}, err
	}
	parts, err := wasmfile.Split(component, 0)
	if err != nil {
		return shell{}, err
	}
	// The encoder puts the module that it was given before its own, and declares no core type.
	first := slices.IndexFunc(parts, func(part wasmfile.Section) bool { return part.ID == wasmfile.CoreModule })
	if first < 0 || wasmfile.Find(parts, coreTypes) != nil {
		return shell{}, errors.New("componentizing: the component is not laid out as expected")
	}
	const plainName, coreSort, moduleSort, firstType = 0, 0, 0x11, 0
	var types, imports list
	types.add(o.moduleType())
	imports.add([]byte{plainName}, sized(wasmfile.ProgramImport), []byte{coreSort, moduleSort, firstType})
	parts = slices.Replace(parts, first, first+1,
		wasmfile.Section{ID: coreTypes, Body: types.bytes()}, wasmfile.Section{ID: componentImports, Body: imports.bytes()})
	return shell{o.imports, wasmfile.Join(component, parts)}, nil
}
