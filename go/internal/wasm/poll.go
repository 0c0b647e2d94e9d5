package wasm

// #include "bridge.h"
import "C"

import (
	"math"
	"reflect"
	"time"
)

// An epoch tick interrupts only a guest that is executing, so a sleep in wasmtime's own WASI would outlast the deadline.
// gg therefore owns the pollable resource and every function that makes or waits on one. A pollable is the instant at
// which it is ready. A stream's or a socket's is ready at once: there is no network, and a file's stream never waits.

const (
	wasiVersion  = "@0.2.12"
	wasiPoll     = "wasi:io/poll" + wasiVersion
	wasiClock    = "wasi:clocks/monotonic-clock" + wasiVersion
	maxPollables = 1 << 16
)

// subscribers lists, by interface, the resources that have a subscribe method.
var subscribers = map[string][]string{
	"wasi:io/streams":             {"input-stream", "output-stream"},
	"wasi:sockets/tcp":            {"tcp-socket"},
	"wasi:sockets/udp":            {"udp-socket", "incoming-datagram-stream", "outgoing-datagram-stream"},
	"wasi:sockets/ip-name-lookup": {"resolve-address-stream"},
}

var (
	processStart = time.Now()
	indexList    = newCodec(reflect.TypeFor[[]uint32]())
)

// monotonic is the guests' clock. It starts well above zero, so that an instant that a guest's snapshot remembers
// from the build is in the past.
func monotonic() uint64 { return uint64(24*time.Hour + time.Since(processStart)) }

func (l *links) ownPollables() error {
	err := l.within(wasiPoll, func(instance *C.wasmtime_component_linker_instance_t) *C.wasmtime_error_t {
		return C.gg_define_pollable(instance)
	})
	define := func(iface, name string, function hostFunc) {
		if err == nil {
			err = l.define(iface, name, function)
		}
	}
	define(wasiPoll, "poll", poll)
	define(wasiPoll, "[method]pollable.block", block)
	define(wasiPoll, "[method]pollable.ready", ready)
	define(wasiClock, "now", now)
	define(wasiClock, "subscribe-instant", subscribeInstant)
	define(wasiClock, "subscribe-duration", subscribeDuration)
	for iface, resources := range subscribers {
		for _, resource := range resources {
			define(iface+wasiVersion, "[method]"+resource+".subscribe", subscribeReady)
		}
	}
	return err
}

func now(_ *Guest, _, results []value) error {
	*become[uint64](&results[0], C.WASMTIME_COMPONENT_U64) = monotonic()
	return nil
}

func subscribeInstant(g *Guest, args, results []value) error {
	return g.newPollable(*payload[uint64](&args[0], C.WASMTIME_COMPONENT_U64), &results[0])
}

func subscribeDuration(g *Guest, args, results []value) error {
	duration := *payload[uint64](&args[0], C.WASMTIME_COMPONENT_U64)
	return g.newPollable(monotonic()+min(duration, math.MaxInt64), &results[0])
}

func subscribeReady(g *Guest, args, results []value) error {
	if err := C.wasmtime_component_resource_any_drop(g.context, resourceOf(&args[0])); err != nil {
		return takeError(err)
	}
	return g.newPollable(0, &results[0])
}

func ready(g *Guest, args, results []value) error {
	at, err := g.readyAt(&args[0])
	*become[bool](&results[0], C.WASMTIME_COMPONENT_BOOL) = at <= monotonic()
	return err
}

func block(g *Guest, args, _ []value) error {
	at, err := g.readyAt(&args[0])
	if err != nil {
		return err
	}
	return g.sleepUntil(at)
}

func poll(g *Guest, args, results []value) error {
	pollables := elementsOf(&args[0])
	if len(pollables) == 0 {
		return &Trap{Words: "poll was given an empty list"}
	}
	instants := make([]uint64, len(pollables))
	first := uint64(math.MaxUint64)
	for i := range pollables {
		var err error
		if instants[i], err = g.readyAt(&pollables[i]); err != nil {
			return err
		}
		first = min(first, instants[i])
	}
	if err := g.sleepUntil(first); err != nil {
		return err
	}
	var indices []uint32
	woke := monotonic()
	for i, at := range instants {
		if at <= woke {
			indices = append(indices, uint32(i))
		}
	}
	indexList.encode(reflect.ValueOf(indices), &results[0])
	return nil
}

func resourceOf(v *value) *C.wasmtime_component_resource_any_t {
	return *payload[*C.wasmtime_component_resource_any_t](v, C.WASMTIME_COMPONENT_RESOURCE)
}

func (g *Guest) newPollable(at uint64, result *value) error {
	if len(g.pollables) >= maxPollables {
		return &Trap{Words: "too many pollables are open"}
	}
	g.lastPollable++
	g.pollables[g.lastPollable] = at
	owned := C.wasmtime_component_resource_host_new(true, C.uint32_t(g.lastPollable), C.GG_POLLABLE)
	defer C.wasmtime_component_resource_host_delete(owned)
	var resource *C.wasmtime_component_resource_any_t
	if err := C.wasmtime_component_resource_host_to_any(g.context, owned, &resource); err != nil {
		return takeError(err)
	}
	*become[*C.wasmtime_component_resource_any_t](result, C.WASMTIME_COMPONENT_RESOURCE) = resource
	return nil
}

func (g *Guest) readyAt(pollable *value) (uint64, error) {
	var borrowed *C.wasmtime_component_resource_host_t
	if err := C.wasmtime_component_resource_any_to_host(g.context, resourceOf(pollable), &borrowed); err != nil {
		return 0, takeError(err)
	}
	defer C.wasmtime_component_resource_host_delete(borrowed)
	return g.pollables[uint32(C.wasmtime_component_resource_host_rep(borrowed))], nil
}

func (g *Guest) sleepUntil(at uint64) error {
	current := monotonic()
	if at <= current {
		return nil
	}
	timer := time.NewTimer(time.Duration(min(at-current, math.MaxInt64)))
	defer timer.Stop()
	select {
	case <-timer.C:
		return nil
	case <-g.running.Done():
		return g.stopped()
	}
}
