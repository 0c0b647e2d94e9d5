// A guest that imports the whole of WASI p2, with one export for each thing that the bridge must get right.
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "probe.h"

// Naming the constructors stops the linker from running them around every export, where the allocator could not call WASI.
void __wasm_call_ctors(void);

bool exports_probe_round_trip(probe_sample_t *value, probe_sample_t *ret) {
  probe_string_t failure;
  return test_probe_host_echo(value, ret, &failure);
}

void exports_probe_sleep(uint64_t nanoseconds) {
  wasi_io_poll_own_pollable_t timer = wasi_clocks_monotonic_clock_subscribe_duration(nanoseconds);
  wasi_io_poll_borrow_pollable_t borrowed = wasi_io_poll_borrow_pollable(timer);
  wasi_io_poll_list_borrow_pollable_t list = {&borrowed, 1};
  probe_list_u32_t ready;
  wasi_io_poll_poll(&list, &ready);
  wasi_io_poll_pollable_drop_own(timer);
}

// Never binds or connects: it shows only that a socket's pollable is the host's.
bool exports_probe_wait_on_socket(void) {
  wasi_sockets_tcp_create_socket_own_tcp_socket_t socket;
  wasi_sockets_tcp_create_socket_error_code_t error;
  if (wasi_sockets_tcp_create_socket_create_tcp_socket(WASI_SOCKETS_NETWORK_IP_ADDRESS_FAMILY_IPV4, &socket, &error)) {
    wasi_io_poll_own_pollable_t ready = wasi_sockets_tcp_method_tcp_socket_subscribe(wasi_sockets_tcp_borrow_tcp_socket(socket));
    wasi_io_poll_method_pollable_block(wasi_io_poll_borrow_pollable(ready));
    return true;
  }
  return error == WASI_SOCKETS_NETWORK_ERROR_CODE_ACCESS_DENIED;
}

void exports_probe_spin(void) {
  for (volatile int turn = 0;; turn = 1) {
  }
}

static void (*volatile again)(void) = exports_probe_recurse;
static volatile int depth;

void exports_probe_recurse(void) {
  again();
  depth = 1;
}

void exports_probe_call_pause(void) { test_probe_host_pause(); }

bool exports_probe_call_mark(probe_sample_t *value, probe_sample_t *ret) {
  test_probe_host_mark();
  test_probe_host_mark();
  return exports_probe_round_trip(value, ret);
}

void exports_probe_print(probe_string_t *out, probe_string_t *err) {
  fwrite(out->ptr, 1, out->len, stdout);
  fflush(stdout);
  fwrite(err->ptr, 1, err->len, stderr);
}

bool exports_probe_allocate(uint32_t bytes) {
  static void *volatile block;
  block = malloc(bytes);
  return block != NULL;
}

int32_t exports_probe_read_without_blocking(probe_string_t *path) {
  __wasm_call_ctors();
  char *name = strndup((char *)path->ptr, path->len);
  int file = open(name, O_RDONLY | O_NONBLOCK, 0);
  free(name);
  char bytes[16];
  return (int32_t)read(file, bytes, sizeof bytes);
}

bool exports_probe_write_file(probe_string_t *path) {
  __wasm_call_ctors();
  char *name = strndup((char *)path->ptr, path->len);
  FILE *file = fopen(name, "w");
  free(name);
  return file && fclose(file) == 0;
}
