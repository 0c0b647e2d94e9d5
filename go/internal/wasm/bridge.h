// The few C functions that Go cannot do without: Go can neither take a function's address nor pass a handle as a pointer.
#pragma once

#include <stdint.h>
#include <stdlib.h>
#include <time.h>
#include <wasmtime.h>
#include <wasmtime/component.h>

// The id of the host's own pollable resource type.
enum { GG_POLLABLE = 1 };

// These are as in toolchains/wasmtime/request.rs.
enum {
  GG_MOUNT,
  GG_OPEN,
  GG_CLOSE,
  GG_NUMBER,
  GG_READ_LINK,
  GG_LIST,
  GG_WRITE,
  GG_MAKE_DIR,
  GG_REMOVE_DIR,
  GG_UNLINK,
  GG_RENAME,
  GG_SYMLINK,
  GG_LINK,
  GG_SET_TIMES
};

typedef struct {
  void *data;
  size_t size;
} gg_text_t;

typedef struct {
  uint32_t call;
  int flags, file, to_file;
  gg_text_t path, to_path, answer;
  uint64_t size;
  struct timespec times[2];
} gg_file_request_t;

// toolchains/wasmtime/lib.rs defines these.
wasmtime_error_t *gg_backtrace(wasmtime_context_t *context);
void gg_pool_instances(wasm_config_t *config, uint32_t memories);
wasmtime_error_t *gg_link_files(wasmtime_component_linker_t *linker, const wasm_name_t *version,
                                int64_t (*serve)(uintptr_t guest, gg_file_request_t *request));

// callbacks.go and files.go define these.
int64_t ggFile(uintptr_t guest, gg_file_request_t *request);
bool ggStopped(uintptr_t guest);
bool ggCall(uintptr_t function, uintptr_t guest, wasmtime_context_t *context, wasmtime_component_val_t *args, size_t arg_count,
            wasmtime_component_val_t *results, size_t result_count);
void ggDropPollable(uintptr_t guest, uint32_t rep);
void ggWrite(uintptr_t stream, unsigned char *bytes, size_t length);
void ggRelease(uintptr_t handle);

wasmtime_store_t *gg_store_new(wasm_engine_t *engine, uintptr_t guest);
void gg_store_hand_over(wasmtime_store_t *store, uintptr_t guest);
wasmtime_error_t *gg_define(wasmtime_component_linker_instance_t *instance, const char *name, size_t length, uintptr_t function);
wasmtime_error_t *gg_define_pollable(wasmtime_component_linker_instance_t *instance);
wasmtime_error_t *gg_own_files(wasmtime_component_linker_t *linker, const wasm_name_t *version);
void gg_capture_output(wasi_config_t *config, uintptr_t out, uintptr_t err);
wasmtime_error_t *gg_stop(void);
void gg_tune_heap(void);
void gg_release_heap(void);
void gg_release_stack(void);
