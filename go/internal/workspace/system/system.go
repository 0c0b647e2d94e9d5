// Package system is the door through which a language's own library reaches files. It serves WASI's file system under the
// agent's policy, and tells what WASI cannot: a file's mode and owner, a name that is not UTF-8, and the local time.
// It reaches no further than the guest's mounts.
package system

import (
	"time"

	"example.com/gg/internal/wasm"
	"example.com/gg/internal/workspace/files"
)

// Mount shows a guest one directory.
type Mount struct{ Host, Guest string }

// Options say what one guest reaches.
type Options struct {
	Mounts []Mount
	// Temp, if set, is the host's path, free of links, for the guest's own folder. It is held to MaxTemp, and not to the Gate.
	Temp      string
	Workspace *files.Files
	Gate      Gate
	// OnChange, if set, comes before every change, in Temp too. An error stops the guest.
	OnChange func() error
}

// System serves one guest.
type System struct {
	Options
	// open holds the descriptors that the engine has.
	open map[int]*openFile
	// made is the host's path for what the guest made last, whose first mode it may choose.
	made string
	// written is the descriptor that it wrote to last.
	written int
	// room is how much more Temp can take for certain.
	room int64
	zone *time.Location
}

// New returns the System of a guest.
func New(options Options) *System { return &System{Options: options, open: map[int]*openFile{}} }

// Imports returns the functions of the WIT interface with the given name.
func Imports(iface string, of func(*wasm.Guest) *System) []wasm.Import {
	return []wasm.Import{
		wasm.Func(iface, "describe", func(g *wasm.Guest, at Place) (Status, error) { return of(g).Describe(at) }),
		wasm.Func(iface, "change-mode", func(g *wasm.Guest, at Place, mode uint32, made bool) (Errno, error) {
			return of(g).ChangeMode(at, mode, made)
		}),
		wasm.Func(iface, "check-access", func(g *wasm.Guest, at Place, how uint32) (Errno, error) { return of(g).CheckAccess(at, how) }),
		wasm.Func(iface, "read-directory", func(g *wasm.Guest, at Place, cookie uint64, room uint32) (Listing, error) {
			return of(g).ReadDirectory(at, cookie, room)
		}),
		wasm.Func(iface, "disk-is-full", func(g *wasm.Guest) bool { return of(g).DiskIsFull() }),
		wasm.Func(iface, "period-at", func(g *wasm.Guest, seconds int64) Period { return of(g).PeriodAt(seconds) }),
	}
}
