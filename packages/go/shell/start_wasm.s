//go:build wasip1

#include "textflag.h"

TEXT runtime·ggStart(SB), NOSPLIT, $0-0
	Call _rt0_wasm_wasip1(SB)
	UNDEF
