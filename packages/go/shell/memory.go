//go:build wasip1

package runtime

import "unsafe"

// The host puts results in memory that it gets from cabi_realloc, which may call no import. The collector and a
// growing stack both do, so this memory is not the Go heap's.

// ggChunk heads a run of memory that is handed out from its start.
type ggChunk struct{ previous, size uintptr }

const ggChunkSize = 256 << 10

var (
	// ggFirst serves the WASI adapter, whose two pages are taken while the runtime starts and never given back.
	ggFirst [192 << 10]byte
	// ggLast is the address of the newest chunk, and ggNext to ggEnd is what is left to hand out.
	ggLast, ggNext, ggEnd uintptr
)

//go:wasmexport cabi_realloc
//go:nosplit
func ggRealloc(old unsafe.Pointer, oldSize, align, size uint32) unsafe.Pointer {
	if ggNext == 0 {
		ggNext = uintptr(unsafe.Pointer(&ggFirst))
		ggEnd = ggNext + unsafe.Sizeof(ggFirst)
	}
	if alignUp(ggNext, uintptr(align))+uintptr(size) > ggEnd {
		ggAddChunk(uintptr(size) + uintptr(align))
	}
	at := alignUp(ggNext, uintptr(align))
	ggNext = at + uintptr(size)
	memmove(unsafe.Pointer(at), old, uintptr(min(oldSize, size)))
	return unsafe.Pointer(at)
}

// ggAddChunk traps if memory has run out, and the host knows the trap by this function's name.
//
//go:nosplit
//go:noinline
func ggAddChunk(room uintptr) {
	size := max(room+unsafe.Sizeof(ggChunk{}), ggChunkSize)
	var at uintptr
	systemstack(func() { at = uintptr(sysAllocOS(memRound(size), "")) })
	if at == 0 {
		abort()
	}
	*(*ggChunk)(unsafe.Pointer(at)) = ggChunk{ggLast, memRound(size)}
	ggLast, ggNext, ggEnd = at, at+unsafe.Sizeof(ggChunk{}), at+size
}

// ggHeld counts the results that goroutines are reading. One is only ever switched out at a function call.
var ggHeld int

// ggHold comes before a call whose result the host will allocate.
//
//go:linkname ggHold
func ggHold() { ggHeld++ }

// ggRelease comes when that result has been copied. The last one takes back all that cabi_realloc has handed out.
//
//go:linkname ggRelease
func ggRelease() {
	if ggHeld--; ggHeld > 0 {
		return
	}
	systemstack(func() {
		for ggLast != 0 {
			at, chunk := ggLast, *(*ggChunk)(unsafe.Pointer(ggLast))
			if chunk == (ggChunk{0, ggChunkSize}) {
				// One chunk stays, so that most calls need no other.
				ggNext, ggEnd = at+unsafe.Sizeof(chunk), at+chunk.size
				return
			}
			ggLast = chunk.previous
			sysFreeOS(unsafe.Pointer(at), chunk.size)
		}
		ggEnd = ggNext
	})
}
