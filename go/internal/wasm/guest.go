package wasm

// #include "bridge.h"
import "C"

import (
	"context"
	"fmt"
	"io"
	"reflect"
	"runtime"
	"runtime/cgo"
	"sync"
	"sync/atomic"
	"time"
	"unsafe"
)

const (
	// tick is how often a guest that should have stopped is prodded again.
	tick = 2 * time.Millisecond
	// patience is how long a stopped guest may stay inside a WASI call, such as a read from a disk that has hung, before it is left behind.
	patience = time.Second
	// maxTableElements bounds a guest's function tables, which the memory ceiling does not cover.
	maxTableElements = 1 << 20
)

// The main thread's stack is only as large as `ulimit -s` makes it, so the main goroutine keeps that thread from guests.
func init() { runtime.LockOSThread() }

// Call is one call of a component's export, in a fresh instance.
type Call struct {
	Export string
	Args   []any
	// Result points to where the export's result goes, if it has one.
	Result any

	// Host is what imports get from Guest.Host.
	Host    any
	Timeout time.Duration
	// Memory is the ceiling on the guest's memory, in bytes.
	Memory int64
	// Files, if set, gives the guest its file system.
	Files func(*Guest) FileSystem
	// Env is the guest's environment, as NAME=VALUE. An entry that is not UTF-8 is left out.
	Env []string
	// Stdout and Stderr must be safe for concurrent use.
	Stdout, Stderr io.Writer
}

// Guest is a running instance, as its imports see it.
type Guest struct {
	Host any

	engine   Engine
	running  context.Context
	stop     context.CancelCauseFunc
	clock    *clock
	overtime atomic.Int64
	files    FileSystem
	// inHost is held while an import runs.
	inHost  sync.Mutex
	context *C.wasmtime_context_t

	pollables    map[uint32]uint64
	lastPollable uint32
}

// overtime is how long a guest that watches its own time has to stop itself and name its line, even on a busy machine.
const overtime = 500 * time.Millisecond

// TimeLeft is how much longer the guest may run. One that is told so gets overtime before it is stopped.
func (g *Guest) TimeLeft() time.Duration {
	g.overtime.Store(int64(overtime))
	return max(g.clock.left(), 0)
}

// OffTheClock runs f without charging its time to the guest.
func (g *Guest) OffTheClock(f func()) {
	g.clock.pause()
	defer g.clock.resume()
	f()
}

func (g *Guest) stopped() error { return context.Cause(g.running) }

// Run makes the call. If the guest does not return from it, the error is a *Stop.
// No import is called after Run returns.
func (l *Linker) Run(ctx context.Context, component *Component, call Call) error {
	links, err := l.links[component.engine]()
	if err != nil {
		return err
	}
	g := &Guest{Host: call.Host, engine: component.engine, clock: newClock(call.Timeout), pollables: map[uint32]uint64{}}
	g.running, g.stop = context.WithCancelCause(ctx)
	defer g.stop(nil)
	if call.Files != nil {
		g.files = call.Files(g)
	}

	code, spare := component.clone(), component.spare
	done := make(chan error, 1)
	go func() {
		// The stack to release is that of the thread which ran the guest.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		defer C.gg_release_stack()
		defer code.Close()
		defer spare.replenish()
		links.run(g, code, spare.take(links, call.Memory), call, done)
	}()
	return g.watch(done)
}

// watch stops the guest when its time is up, and waits for it to end.
func (g *Guest) watch(done <-chan error) error {
	timer := time.NewTimer(g.clock.left())
	defer timer.Stop()
	for g.stopped() == nil {
		select {
		case err := <-done:
			return err
		case <-g.running.Done():
		case <-timer.C:
			if left := g.clock.left() + time.Duration(g.overtime.Load()); left > 0 {
				timer.Reset(max(left, tick))
			} else {
				g.stop(ErrTimeout)
			}
		}
	}
	for range patience / tick {
		C.wasmtime_engine_increment_epoch(g.engine.get())
		timer.Reset(tick)
		select {
		case err := <-done:
			return err
		case <-timer.C:
		}
	}
	g.inHost.Lock()
	defer g.inHost.Unlock()
	return &Stop{Cause: g.stopped()}
}

// instance is a store, and the one instance of a component that is made in it.
type instance struct {
	store *C.wasmtime_store_t
	made  *C.wasmtime_component_instance_t
}

func newInstance(engine Engine, guest cgo.Handle, memory int64) *instance {
	store := C.gg_store_new(engine.get(), C.uintptr_t(guest))
	C.wasmtime_store_limiter(store, C.int64_t(memory), maxTableElements, -1, -1, -1)
	return &instance{store: store}
}

func (i *instance) context() *C.wasmtime_context_t { return C.wasmtime_store_context(i.store) }

// fill makes the instance, unless that has been done.
func (i *instance) fill(l *links, g *Guest, component *Component) error {
	if i.made != nil {
		return nil
	}
	i.made = new(C.wasmtime_component_instance_t)
	return l.instantiate(g, i.context(), component, i.made)
}

func (i *instance) close() { C.wasmtime_store_delete(i.store) }

// run makes the call in fresh, or else in an instance of its own. It sends its outcome before it frees the store, which
// the caller need not wait for.
func (l *links) run(g *Guest, component *Component, fresh *instance, call Call, done chan<- error) {
	handle := cgo.NewHandle(g)
	defer handle.Delete()
	if fresh == nil {
		fresh = newInstance(g.engine, handle, call.Memory)
	} else {
		C.gg_store_hand_over(fresh.store, C.uintptr_t(handle))
	}
	defer fresh.close()
	done <- l.enter(g, fresh, component, call)
}

func (l *links) enter(g *Guest, fresh *instance, component *Component, call Call) error {
	store := fresh.context()
	if err := setWASI(store, call); err != nil {
		return err
	}
	if err := fresh.fill(l, g, component); err != nil {
		return err
	}
	name, size := borrow(call.Export)
	index := C.wasmtime_component_get_export_index(component.ptr, nil, name, size)
	if index == nil {
		return fmt.Errorf("the guest does not export %s", call.Export)
	}
	defer C.wasmtime_component_export_index_delete(index)
	var function C.wasmtime_component_func_t
	if !C.wasmtime_component_instance_get_func(fresh.made, store, index, &function) {
		return fmt.Errorf("the guest's %s is not a function", call.Export)
	}

	args := make([]value, len(call.Args))
	for i, arg := range call.Args {
		newCodec(reflect.TypeOf(arg)).encode(reflect.ValueOf(arg), &args[i])
		defer C.wasmtime_component_val_delete(&args[i])
	}
	var result value
	results := 0
	if call.Result != nil {
		results = 1
	}
	err := C.wasmtime_component_func_call(&function, store, unsafe.SliceData(args), C.size_t(len(args)), &result, C.size_t(results))
	if err != nil {
		return g.explainStop(err)
	}
	if call.Result != nil {
		defer C.wasmtime_component_val_delete(&result)
		to := reflect.ValueOf(call.Result).Elem()
		newCodec(to.Type()).decode(&result, to)
	}
	return nil
}

// setWASI gives the guest its clocks, randomness and captured output, and what else the call grants. It has no input.
func setWASI(store *C.wasmtime_context_t, call Call) error {
	config := C.wasi_config_new()
	C.gg_capture_output(config, C.uintptr_t(cgo.NewHandle(call.Stdout)), C.uintptr_t(cgo.NewHandle(call.Stderr)))
	setEnvironment(config, call.Env)
	return takeError(C.wasmtime_context_set_wasi(store, config))
}
