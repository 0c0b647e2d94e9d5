// Package system tells a guest's own library what WASI cannot: a file's mode and owner, a name that is not UTF-8, the cause
// of a failure, and the local time. It reaches no further than the guest's mounts.
package system

import (
	"time"

	"example.com/gg/internal/wasm"
)

// System serves one guest.
type System struct {
	mounts []wasm.Mount
	// roots are the mounts as the kernel spells them, once one is needed.
	roots []string
	// lastOpen is the descriptor that the last open file was found at.
	lastOpen int
	zone     *time.Location
}

// New returns the System of a guest with these mounts.
func New(mounts []wasm.Mount) *System { return &System{mounts: mounts} }

// Imports returns the functions of the WIT interface with the given name.
func Imports(iface string, of func(*wasm.Guest) *System) []wasm.Import {
	return []wasm.Import{
		wasm.Func(iface, "describe", func(g *wasm.Guest, at Place) Status { return of(g).Describe(at) }),
		wasm.Func(iface, "change-mode", func(g *wasm.Guest, at Place, mode uint32, made bool) Errno {
			return of(g).ChangeMode(at, mode, made)
		}),
		wasm.Func(iface, "check-access", func(g *wasm.Guest, at Place, how uint32) Errno { return of(g).CheckAccess(at, how) }),
		wasm.Func(iface, "read-directory", func(g *wasm.Guest, at Place, cookie uint64, room uint32) Listing {
			return of(g).ReadDirectory(at, cookie, room)
		}),
		wasm.Func(iface, "cause", func(g *wasm.Guest, errno Errno, path []byte) Errno { return of(g).Cause(errno, path) }),
		wasm.Func(iface, "period-at", func(g *wasm.Guest, seconds int64) Period { return of(g).PeriodAt(seconds) }),
	}
}
