package wasmfile

import "slices"

// ProgramImport is the name under which a shell imports its program. A shell is a component that holds all that a core
// module needs to be one, except the module itself.
const ProgramImport = "program"

const shellSection = "gg-shell"

// WithShell returns a core module with its shell in a custom section. That comes first, so that an offset into the
// shell is never one into the module's code.
func WithShell(module, shell []byte) []byte {
	section := AppendSized([]byte{Custom}, append(AppendSized(nil, []byte(shellSection)), shell...))
	return slices.Concat(module[:len(ModuleHeader)], section, module[len(ModuleHeader):])
}

// Shell returns the shell that WithShell put into a module, or nil.
func Shell(wasm []byte) []byte {
	file := Cursor{Rest: wasm}
	if !file.Skip([]byte(ModuleHeader)...) || !file.Skip(Custom) {
		return nil
	}
	section := Cursor{Rest: file.Sized()}
	if string(section.Sized()) != shellSection {
		return nil
	}
	return section.Rest
}
