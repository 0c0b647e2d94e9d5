package main

import (
	"os"
	"syscall"

	"github.com/landlock-lsm/go-landlock/landlock"
	ll "github.com/landlock-lsm/go-landlock/landlock/syscall"
)

// The versions of Landlock that first hold signals, and named Unix sockets.
const (
	signalABI = 6
	socketABI = 9
)

// restrictPaths has Landlock hold files, tracing and, where it can, signals and Unix sockets. The network is left to
// seccomp, since Landlock knows only some of its protocols.
func (p policy) restrictPaths() error {
	known := []landlock.Config{
		landlock.V1, landlock.V2, landlock.V3, landlock.V4, landlock.V5, landlock.V6, landlock.V7, landlock.V8, landlock.V9,
	}
	version := known[min(p.abi, len(known))-1]

	const (
		read   = ll.AccessFSExecute | ll.AccessFSReadFile | ll.AccessFSReadDir
		write  = ^landlock.AccessFSSet(ll.AccessFSMakeChar | ll.AccessFSMakeBlock)
		onFile = ll.AccessFSExecute | ll.AccessFSReadFile | ll.AccessFSWriteFile | ll.AccessFSTruncate | ll.AccessFSIoctlDev | ll.AccessFSResolveUnix
	)
	var rules []landlock.Rule
	grant := func(access landlock.AccessFSSet, paths []string) {
		for _, path := range paths {
			info, err := os.Stat(path)
			if err != nil {
				continue
			}
			granted := access & version.HandledAccessFS
			if !info.IsDir() {
				granted &= onFile
			}
			rules = append(rules, landlock.PathAccess(granted, path).IgnoreIfMissing())
		}
	}
	grant(ll.AccessFSReadDir, p.list)
	grant(read, p.read)
	grant(write, p.write)

	ruleset, flags, err := landlock.Config{HandledAccessFS: version.HandledAccessFS, Scoped: version.Scoped}.NewRulesetFD(rules...)
	if err != nil {
		return err
	}
	defer syscall.Close(ruleset)
	return os.NewSyscallError("landlock_restrict_self", ll.LandlockRestrictSelf(ruleset, flags))
}
