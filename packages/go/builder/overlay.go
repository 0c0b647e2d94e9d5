package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// edit replaces some text of a file of the standard library.
type edit struct{ file, old, new string }

// hooks join the shell's files to Go's own library.
var hooks = []edit{
	// An export that is called before the runtime has started gets the system stack, and carries on.
	{"runtime/asm_wasm.s", "\tI32Const $0 // entry PC_B\n\tCall runtime·notInitialized1(SB)\n", "\tReturn\n"},
	{"runtime/os_wasip1.go", "func goenvs() {", "func goenvs() { ggArguments() }\nfunc _() {"},

	{"runtime/os_wasip1.go", "//go:wasmimport wasi_snapshot_preview1 proc_exit\nfunc exit(code int32)", "\n"},
	{"runtime/runtime.go", "exit(int32(code))", "ggExit(int32(code))"},
	{"runtime/write_err.go", "if len(b) > 0 {", "if len(b) > 0 && !ggCapture(b) {"},
	{"runtime/panic.go", "preprintpanics(&p)", "ggClassify(p.arg); preprintpanics(&p)"},
	{"runtime/panic.go", "printpanics(msgs)", "ggBeginReport(ggOther); printpanics(msgs)"},
	{"runtime/panic.go", `print("fatal error: ")`, `ggBeginFatal(s); print("fatal error: ")`},
	{"runtime/panic.go", "if gp.sig != 0 {", "ggBeginTracebacks(); if gp.sig != 0 {"},
	{"runtime/netpoll_wasip1.go", "clock.timeout = uint64(delay)", "clock.timeout = ggWithinDeadline(delay)"},
	// Endless recursion must overflow the stack before it fills the memory.
	{"runtime/proc.go", "maxstacksize = 1000000000", "maxstacksize = 16 << 20"},
	// Files block, as on other systems: gg cannot be polled for them.
	{"os/file_unix.go", "pollable := kind == kindOpenFile || ", "pollable := "},
}

// systemHooks give the library real modes, whole listings and the local time zone.
var systemHooks = []edit{
	replaced("syscall/fs_wasip1.go", "func Stat(path string, st *Stat_t) error {", "ggStat(path, true, st)"),
	replaced("syscall/fs_wasip1.go", "func Lstat(path string, st *Stat_t) error {", "ggStat(path, false, st)"),
	replaced("syscall/fs_wasip1.go", "func Fstat(fd int, st *Stat_t) error {", `GgStatAt(int32(fd), "", true, st)`),
	replaced("syscall/fs_wasip1.go", "func Chmod(path string, mode uint32) error {", "ggChmod(path, mode)"),
	replaced("syscall/fs_wasip1.go", "func Fchmod(fd int, mode uint32) error {", `GgChmodAt(int32(fd), "", true, mode, false)`),
	replaced("syscall/fs_wasip1.go", "func ReadDir(fd int, buf []byte, cookie dircookie) (int, error) {", "ggReadDir(int32(fd), buf, cookie)"),
	// Go would take /tmp2 for a path in /tmp.
	{"syscall/fs_wasip1.go", "HasPrefix(path, p.name) {", `HasPrefix(path, p.name) && (p.name == "/" || (path + "/")[len(p.name)] == '/') {`},
	{"syscall/fs_wasip1.go", "func openat(", "func ggOpenPlainly("},
	{"syscall/fs_wasip1.go", "errno := path_create_directory(dirFd, pathPtr, pathLen)\n\treturn errnoErr(errno)", "return GgMkdirAt(dirFd, unsafe.String(pathPtr, pathLen), perm)"},
	replaced(atFile, "func Fstatat(dirfd int, path string, stat *syscall.Stat_t, flags int) error {", "syscall.GgStatAt(int32(dirfd), path, flags&AT_SYMLINK_NOFOLLOW == 0, stat)"),
	replaced(atFile, "func Mkdirat(dirfd int, path string, mode uint32) error {", "syscall.GgMkdirAt(int32(dirfd), path, mode)"),
	replaced(atFile, "func Fchmodat(dirfd int, path string, mode uint32, flags int) error {", "syscall.GgChmodAt(int32(dirfd), path, flags&AT_SYMLINK_NOFOLLOW == 0, mode, false)"),
	{"os/stat_wasip1.go", "fs.mode |= 0700", "ggSetMode(fs)"},
	{"os/stat_wasip1.go", "fs.mode |= 0600", "ggSetMode(fs)"},
	{"time/zoneinfo.go", "end int64, isDST bool) {\n\tl = l.get()", "end int64, isDST bool) {\n\tif l = l.get(); l == &localLoc { return ggLookup(sec) }"},
	{"time/zoneinfo.go", "unix int64) (offset int, ok bool) {\n\tl = l.get()", "unix int64) (offset int, ok bool) {\n\tif l = l.get(); l == &localLoc { return ggLookupName(name, unix) }"},
}

const atFile = "internal/syscall/unix/at_wasip1.go"

// replaced makes a function return a call in place of running its body.
func replaced(file, signature, call string) edit {
	return edit{file, signature, signature + " if true { return " + call + " };"}
}

// writeOverlay fills dir with the edited files, and returns the file to give to `go build -overlay`.
func writeOverlay(goroot, dir string, shell []string) (string, error) {
	src := filepath.Join(goroot, "src")
	replace := map[string]string{}
	for _, file := range shell {
		abs, err := filepath.Abs(file)
		if err != nil {
			return "", err
		}
		into := filepath.Base(filepath.Dir(file))
		if into == "shell" {
			into = "runtime"
		}
		replace[filepath.Join(src, into, "gg_"+filepath.Base(file))] = abs
	}
	for _, e := range slices.Concat(hooks, systemHooks, trims) {
		original, edited := filepath.Join(src, e.file), filepath.Join(dir, strings.ReplaceAll(e.file, "/", "_"))
		from := original
		if replace[original] != "" {
			from = edited
		}
		text, err := os.ReadFile(from)
		if err != nil {
			return "", err
		}
		if !strings.Contains(string(text), e.old) {
			return "", fmt.Errorf("%s no longer has %q", e.file, e.old)
		}
		if err := os.WriteFile(edited, []byte(strings.ReplaceAll(string(text), e.old, e.new)), 0o644); err != nil {
			return "", err
		}
		replace[original] = edited
	}
	overlay, err := json.Marshal(map[string]any{"Replace": replace})
	if err != nil {
		return "", err
	}
	path := filepath.Join(dir, "overlay.json")
	return path, os.WriteFile(path, overlay, 0o644)
}
