// The few C functions that Go cannot do without: Go can neither take a function's address nor pass a handle as a pointer.
#pragma once

#include <stdint.h>
#include <stdlib.h>
#include <wasmtime.h>
#include <wasmtime/component.h>

// The id of the host's own pollable resource type.
enum { GG_POLLABLE = 1 };

wasmtime_store_t *gg_store_new(wasm_engine_t *engine, uintptr_t guest);
wasmtime_error_t *gg_define(wasmtime_component_linker_instance_t *instance, const char *name, size_t length,
                            uintptr_t function);
wasmtime_error_t *gg_define_pollable(wasmtime_component_linker_instance_t *instance);
void gg_capture_output(wasi_config_t *config, uintptr_t out, uintptr_t err);
wasmtime_error_t *gg_stop(void);
void gg_release_heap(void);
void gg_release_stack(void);
