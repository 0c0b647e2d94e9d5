package wasm

// #include "bridge.h"
import "C"

import (
	"errors"
	"fmt"
	"reflect"
	"runtime/cgo"
	"sync"
)

// hostFunc is an import in the C API's terms. An error stops the guest, and becomes the cause of its Stop.
type hostFunc func(g *Guest, args, results []value) error

// Import is a function that guests may call. Its Go types stand for WIT types as package wire says.
type Import struct {
	// Interface and Name are the WIT names, such as "gg:sandbox/files" and "read-file".
	Interface, Name string
	Params          []reflect.Type
	// Result is the type of the value, or nil if there is none.
	Result reflect.Type
	// Failure, if set, makes the WIT function return result<Result, Failure>.
	Failure reflect.Type
	// Call returns a Result, or else a Failure with failed set. An error stops the guest.
	Call func(g *Guest, args []reflect.Value) (v reflect.Value, failed bool, err error)
}

// Func makes an Import of a function like `func(*Guest, A, B) (R, error)`. R and the error are each optional.
func Func(iface, name string, function any) Import {
	f := reflect.ValueOf(function)
	t := f.Type()
	imported := Import{Interface: iface, Name: name}
	for i := 1; i < t.NumIn(); i++ {
		imported.Params = append(imported.Params, t.In(i))
	}
	if t.NumOut() > 0 && t.Out(0) != reflect.TypeFor[error]() {
		imported.Result = t.Out(0)
	}
	imported.Call = func(g *Guest, args []reflect.Value) (v reflect.Value, _ bool, err error) {
		out := f.Call(append([]reflect.Value{reflect.ValueOf(g)}, args...))
		if imported.Result != nil {
			v, out = out[0], out[1:]
		}
		if len(out) > 0 {
			err, _ = out[0].Interface().(error)
		}
		return v, false, err
	}
	return imported
}

// Linker is all that a guest can import: the whole of WASI p2, and the host's own functions.
// It lasts as long as the process, and is safe for concurrent use.
type Linker struct {
	// links are made for each engine when it first runs a guest.
	links [engineCount]func() (*links, error)
}

// NewLinker links WASI and imports.
func NewLinker(imports []Import) (*Linker, error) {
	var l Linker
	for engine := range engineCount {
		l.links[engine] = sync.OnceValues(func() (*links, error) { return link(engine, imports) })
	}
	_, err := l.links[prebuilt]()
	return &l, err
}

// links is a Linker for one engine.
type links struct {
	ptr    *C.wasmtime_component_linker_t
	spares spareLinks
}

func link(engine Engine, imports []Import) (*links, error) {
	l := &links{ptr: C.wasmtime_component_linker_new(engine.get())}
	l.spares.create = func() (*links, error) { return link(engine, imports) }
	if err := takeError(C.wasmtime_component_linker_add_wasip2(l.ptr)); err != nil {
		return nil, err
	}
	C.wasmtime_component_linker_allow_shadowing(l.ptr, true)
	if err := errors.Join(l.ownPollables(), l.ownFiles()); err != nil {
		return nil, err
	}
	for _, imported := range imports {
		if err := l.define(imported.Interface, imported.Name, imported.lower()); err != nil {
			return nil, err
		}
	}
	return l, nil
}

func (l *links) define(iface, name string, function hostFunc) error {
	return l.within(iface, func(instance *C.wasmtime_component_linker_instance_t) *C.wasmtime_error_t {
		data, size := borrow(name)
		return C.gg_define(instance, data, size, C.uintptr_t(cgo.NewHandle(function)))
	})
}

func (l *links) within(iface string, add func(*C.wasmtime_component_linker_instance_t) *C.wasmtime_error_t) error {
	root := C.wasmtime_component_linker_root(l.ptr)
	defer C.wasmtime_component_linker_instance_delete(root)
	var instance *C.wasmtime_component_linker_instance_t
	data, size := borrow(iface)
	if err := C.wasmtime_component_linker_instance_add_instance(root, data, size, &instance); err != nil {
		return takeError(err)
	}
	defer C.wasmtime_component_linker_instance_delete(instance)
	return takeError(add(instance))
}

func (imported Import) lower() hostFunc {
	params := make([]codec, len(imported.Params))
	for i, t := range imported.Params {
		params[i] = newCodec(t)
	}
	var result, failure codec
	if imported.Result != nil {
		result = newCodec(imported.Result)
	}
	if imported.Failure != nil {
		failure = newCodec(imported.Failure)
	}
	returns := 0
	if imported.Result != nil || imported.Failure != nil {
		returns = 1
	}
	return func(g *Guest, args, results []value) error {
		if len(args) != len(params) || len(results) != returns {
			return fmt.Errorf("the guest's %s#%s has another signature than gg's", imported.Interface, imported.Name)
		}
		decoded := make([]reflect.Value, len(params))
		for i, param := range params {
			decoded[i] = reflect.New(imported.Params[i]).Elem()
			param.decode(&args[i], decoded[i])
		}
		v, failed, err := imported.Call(g, decoded)
		switch {
		case err != nil:
			return err
		case imported.Failure != nil:
			outcome := C.wasmtime_component_valresult_t{is_ok: C.bool(!failed)}
			if failed {
				outcome.val = failure.box(v)
			} else if imported.Result != nil {
				outcome.val = result.box(v)
			}
			*become[C.wasmtime_component_valresult_t](&results[0], C.WASMTIME_COMPONENT_RESULT) = outcome
		case imported.Result != nil:
			result.encode(v, &results[0])
		}
		return nil
	}
}
