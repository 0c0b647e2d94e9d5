// Launcher binds itself to a policy and to ceilings, and then becomes a command. Only package launch starts it.
//
//	launcher FLAG... -- PATH ARGV...
//	launcher supervise
//	launcher serve
//
// Descriptor 3 is a socket to gg, which a command does not inherit. The launcher writes "failed ERRNO WORDS" and a zero
// byte there if the command did not start. supervise.go and serve.go say what else it carries.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"runtime"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

const lineFD = 3

// Landlock, seccomp and capabilities each bind one thread, which must be the one that calls exec.
func init() { runtime.LockOSThread() }

func main() {
	syscall.CloseOnExec(lineFD)
	line := os.NewFile(lineFD, "gg")
	var err error
	switch strings.Join(os.Args[1:], " ") {
	case "supervise":
		err = supervise(line)
	case "serve":
		err = serve()
	default:
		err = become(os.Args[1:])
	}
	if err != nil {
		errno, _ := errors.AsType[syscall.Errno](err)
		fmt.Fprintf(line, "failed %d %v\x00", errno, err)
		os.Exit(127)
	}
}

type policy struct {
	// abi is the version of Landlock to use. At 0 there is no policy.
	abi               int
	list, read, write []string
	network           bool
	// world says that namespaces hide all other processes and, without network, all other sockets.
	world bool
	// process and group are gg's own.
	process, group int
}

// become returns only if the command could not start.
func become(args []string) error {
	var p policy
	flags := flag.NewFlagSet("launcher", flag.ContinueOnError)
	flags.IntVar(&p.abi, "landlock", 0, "the version of Landlock to confine with")
	flags.Func("list", "a folder to list", func(path string) error { p.list = append(p.list, path); return nil })
	flags.Func("read", "a path to read and run", func(path string) error { p.read = append(p.read, path); return nil })
	flags.Func("write", "a path to change as well", func(path string) error { p.write = append(p.write, path); return nil })
	flags.BoolVar(&p.network, "network", false, "allow the network")
	flags.BoolVar(&p.world, "world", false, "become the first process of a world, which keeps the line to gg")
	flags.IntVar(&p.process, "shield-process", 0, "a process that may not be signalled")
	flags.IntVar(&p.group, "shield-group", 0, "a group that may not be signalled")
	ceilings := map[int]*uint64{
		unix.RLIMIT_DATA:  flags.Uint64("memory", 0, "the most bytes to allocate"),
		unix.RLIMIT_FSIZE: flags.Uint64("file-size", 0, "the most bytes in a file"),
		unix.RLIMIT_NPROC: flags.Uint64("threads", 0, "the most threads of this user"),
		unix.RLIMIT_CPU:   flags.Uint64("cpu", 0, "the most seconds of processor time"),
	}
	if err := flags.Parse(args); err != nil {
		return err
	}
	if flags.NArg() < 2 {
		return errors.New("the launcher was given no command")
	}
	if p.abi > 0 {
		if err := p.enforce(); err != nil {
			return fmt.Errorf("confining %s: %w", flags.Arg(0), err)
		}
	}
	for resource, most := range ceilings {
		if *most == 0 {
			continue
		}
		// A process that meets a ceiling may abort, and its core would be as large as the ceiling.
		if err := errors.Join(lower(resource, *most), lower(unix.RLIMIT_CORE, 0)); err != nil {
			return fmt.Errorf("limiting %s: %w", flags.Arg(0), err)
		}
	}
	if p.world {
		_, _ = unix.FcntlInt(lineFD, unix.F_SETFD, 0)
	}
	return &os.PathError{Op: "exec", Path: flags.Arg(0), Err: syscall.Exec(flags.Arg(0), flags.Args()[1:], os.Environ())}
}

func lower(resource int, most uint64) error {
	var limit unix.Rlimit
	if err := unix.Getrlimit(resource, &limit); err != nil {
		return err
	}
	return unix.Setrlimit(resource, &unix.Rlimit{Cur: min(limit.Cur, most), Max: min(limit.Max, most)})
}

func (p policy) enforce() error {
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		return os.NewSyscallError("prctl", err)
	}
	return errors.Join(p.restrictPaths(), dropCapabilities(), p.filterCalls())
}

// dropCapabilities leaves root only its power over the owners and modes of files. The rest would reach round the policy.
func dropCapabilities() error {
	const kept = 1<<unix.CAP_CHOWN | 1<<unix.CAP_DAC_OVERRIDE | 1<<unix.CAP_FOWNER
	header := unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}
	var held [2]unix.CapUserData
	if err := unix.Capget(&header, &held[0]); err != nil {
		return os.NewSyscallError("capget", err)
	}
	held = [2]unix.CapUserData{{Effective: held[0].Effective & kept, Permitted: held[0].Permitted & kept}}
	return os.NewSyscallError("capset", unix.Capset(&header, &held[0]))
}
