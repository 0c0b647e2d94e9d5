package wasm

// #include "bridge.h"
import "C"

import (
	"fmt"
	"io"
	"runtime/cgo"
	"runtime/debug"
	"unsafe"
)

func guestOf(handle C.uintptr_t) *Guest { return cgo.Handle(handle).Value().(*Guest) }

//export ggStopped
func ggStopped(guest C.uintptr_t) C.bool { return guestOf(guest).stopped() != nil }

// enterHost runs an import, and reports whether the guest may go on. A panic must not unwind through wasmtime, so it
// stops the guest instead.
func (g *Guest) enterHost(call func() error) bool {
	g.inHost.Lock()
	defer g.inHost.Unlock()
	if g.stopped() != nil {
		return false
	}
	defer func() {
		switch p := recover().(type) {
		case nil:
		case *Trap:
			g.stop(p)
		default:
			g.stop(fmt.Errorf("panic in a host function: %v\n%s", p, debug.Stack()))
		}
	}()
	if err := call(); err != nil {
		g.stop(err)
		return false
	}
	return true
}

//export ggCall
func ggCall(function, guest C.uintptr_t, context *C.wasmtime_context_t,
	args *value, argCount C.size_t, results *value, resultCount C.size_t,
) C.bool {
	g := guestOf(guest)
	return C.bool(g.enterHost(func() error {
		g.context = context
		return cgo.Handle(function).Value().(hostFunc)(g, unsafe.Slice(args, argCount), unsafe.Slice(results, resultCount))
	}))
}

//export ggDropPollable
func ggDropPollable(guest C.uintptr_t, rep C.uint32_t) { delete(guestOf(guest).pollables, uint32(rep)) }

//export ggWrite
func ggWrite(stream C.uintptr_t, bytes *C.uchar, length C.size_t) {
	_, _ = cgo.Handle(stream).Value().(io.Writer).Write(unsafe.Slice((*byte)(bytes), length))
}

//export ggRelease
func ggRelease(handle C.uintptr_t) { cgo.Handle(handle).Delete() }
