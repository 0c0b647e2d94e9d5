// Package leakcheck lets a test ask LeakSanitizer, if it was preloaded, about memory that the cgo bridge has lost.
// The sanitizer's own check at exit never runs in a Go program.
package leakcheck

/*
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdint.h>
#include <stdlib.h>

static int available(void) { return dlsym(RTLD_DEFAULT, "__lsan_do_recoverable_leak_check") != NULL; }

static int leaked(uintptr_t roots, size_t size) {
  ((void (*)(uintptr_t, size_t))dlsym(RTLD_DEFAULT, "__lsan_register_root_region"))(roots, size);
  return ((int (*)(void))dlsym(RTLD_DEFAULT, "__lsan_do_recoverable_leak_check"))();
}

static void plant(void) {
  for (int i = 0; i < 100; i++) {
    void *volatile lost = malloc(64);
    (void)lost;
  }
}
*/
import "C"

import (
	"runtime/debug"
	"unsafe"
)

// heapReach is how far Go's heap is taken to stretch on each side of one of its objects.
const heapReach = 4 << 30

var onHeap *int

// Available reports whether LeakSanitizer is in the process.
func Available() bool { return C.available() != 0 }

// Leaked reports whether there is allocated memory that neither C nor Go points to, and prints where it came from.
func Leaked() bool {
	// Freed pages are emptied, so that few stale pointers are left to hide a leak.
	debug.FreeOSMemory()
	onHeap = new(int)
	return C.leaked(C.uintptr_t(uintptr(unsafe.Pointer(onHeap))-heapReach), 2*heapReach) != 0
}

// Plant loses some memory, to show that Leaked can find it.
func Plant() { C.plant() }
