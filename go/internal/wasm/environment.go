package wasm

// #include "bridge.h"
import "C"

import (
	"strings"
	"unicode/utf8"
	"unsafe"
)

func setEnvironment(config *C.wasi_config_t, env []string) {
	var names, values []*C.char
	for _, variable := range env {
		if name, value, ok := strings.Cut(variable, "="); ok && utf8.ValidString(variable) {
			names, values = append(names, C.CString(name)), append(values, C.CString(value))
		}
	}
	if len(names) == 0 {
		return
	}
	C.wasi_config_set_env(config, C.size_t(len(names)), &names[0], &values[0])
	for i := range names {
		C.free(unsafe.Pointer(names[i]))
		C.free(unsafe.Pointer(values[i]))
	}
}
