#define _GNU_SOURCE
#include "bridge.h"

#include <pthread.h>
#include <string.h>

// A guest runs on its thread's own stack, so every thread needs room for MaxStack and the host's frames. The C
// library's default follows `ulimit -s`, and is only 2 MiB when that is unlimited.
__attribute__((constructor)) static void size_thread_stacks(void) {
  pthread_attr_t attributes;
  pthread_getattr_default_np(&attributes);
  pthread_attr_setstacksize(&attributes, 8 << 20);
  pthread_setattr_default_np(&attributes);
  pthread_attr_destroy(&attributes);
}

static uintptr_t guest_of(wasmtime_context_t *context) { return (uintptr_t)wasmtime_context_get_data(context); }

// The reason for a stop stays on the Go side, so the error needs no words.
wasmtime_error_t *gg_stop(void) { return wasmtime_error_new("stopped by the host"); }

// The epoch is shared by all guests, so each checks whether the tick was meant for it.
static wasmtime_error_t *on_epoch(wasmtime_context_t *context, void *data, uint64_t *delta, wasmtime_update_deadline_kind_t *kind) {
  *delta = 1;
  return ggStopped(guest_of(context)) ? gg_stop() : NULL;
}

wasmtime_store_t *gg_store_new(wasm_engine_t *engine, uintptr_t guest) {
  wasmtime_store_t *store = wasmtime_store_new(engine, (void *)guest, NULL);
  wasmtime_store_epoch_deadline_callback(store, on_epoch, NULL, NULL);
  wasmtime_context_set_epoch_deadline(wasmtime_store_context(store), 1);
  return store;
}

void gg_store_hand_over(wasmtime_store_t *store, uintptr_t guest) {
  wasmtime_context_set_data(wasmtime_store_context(store), (void *)guest);
}

static wasmtime_error_t *on_call(void *function, wasmtime_context_t *context, const wasmtime_component_func_type_t *type,
                                 wasmtime_component_val_t *args, size_t arg_count, wasmtime_component_val_t *results, size_t result_count) {
  // Rust gives an empty slice a small address, for which Go's runtime would abort when it moves a stack.
  args = arg_count ? args : NULL;
  results = result_count ? results : NULL;
  return ggCall((uintptr_t)function, guest_of(context), context, args, arg_count, results, result_count) ? NULL : gg_stop();
}

wasmtime_error_t *gg_define(wasmtime_component_linker_instance_t *instance, const char *name, size_t length, uintptr_t function) {
  return wasmtime_component_linker_instance_add_func(instance, name, length, on_call, (void *)function, NULL);
}

static wasmtime_error_t *on_drop(void *data, wasmtime_context_t *context, uint32_t rep) {
  ggDropPollable(guest_of(context), rep);
  return NULL;
}

wasmtime_error_t *gg_define_pollable(wasmtime_component_linker_instance_t *instance) {
  wasmtime_component_resource_type_t *type = wasmtime_component_resource_type_new_host(GG_POLLABLE);
  wasmtime_error_t *error =
      wasmtime_component_linker_instance_add_resource(instance, "pollable", strlen("pollable"), type, on_drop, NULL, NULL);
  wasmtime_component_resource_type_delete(type);
  return error;
}

wasmtime_error_t *gg_own_files(wasmtime_component_linker_t *linker, const wasm_name_t *version) {
  return gg_link_files(linker, version, ggFile);
}

static ptrdiff_t on_write(void *stream, const unsigned char *bytes, size_t length) {
  ggWrite((uintptr_t)stream, length ? (unsigned char *)bytes : NULL, length);
  return (ptrdiff_t)length;
}

static void on_close(void *stream) { ggRelease((uintptr_t)stream); }

void gg_capture_output(wasi_config_t *config, uintptr_t out, uintptr_t err) {
  wasi_config_set_stdout_custom(config, on_write, (void *)out, on_close);
  wasi_config_set_stderr_custom(config, on_write, (void *)err, on_close);
}
