package main

import (
	"os"
	"unsafe"

	"golang.org/x/sys/unix"
)

// denial fails a system call if all of its conditions hold.
type denial struct {
	call  uint32
	errno unix.Errno
	when  []condition
}

// condition compares the low half of an argument, which is all that the kernel reads of an int, under a mask.
type condition struct {
	argument, mask, value uint32
	equal                 bool
}

func is(argument uint32, value int) condition {
	return condition{argument, ^uint32(0), uint32(value), true}
}

func isNot(argument uint32, value int) condition {
	return condition{argument, ^uint32(0), uint32(value), false}
}

// denials is what the policy forbids and Landlock cannot stop.
func (p policy) denials() []denial {
	var all []denial
	deny := func(call uint32, errno unix.Errno, when ...condition) { all = append(all, denial{call, errno, when}) }

	// A ring opens sockets without the system call.
	deny(unix.SYS_IO_URING_SETUP, unix.ENOSYS)
	for _, call := range []uint32{unix.SYS_KEYCTL, unix.SYS_ADD_KEY, unix.SYS_REQUEST_KEY} {
		deny(call, unix.ENOSYS)
	}
	if !p.world {
		// Lowering another process's limits can kill it.
		deny(unix.SYS_PRLIMIT64, unix.EPERM, isNot(0, 0))
	}
	if !p.network {
		other := []condition{isNot(0, unix.AF_UNIX)}
		if p.world {
			// A network namespace holds these. It does not hold every family: vsock reaches a virtual machine's host.
			other = append(other, isNot(0, unix.AF_INET), isNot(0, unix.AF_INET6), isNot(0, unix.AF_NETLINK))
		}
		deny(unix.SYS_SOCKET, unix.EACCES, other...)
		deny(unix.SYS_SOCKETPAIR, unix.EACCES, isNot(0, unix.AF_UNIX))
	}
	// A world lacks the host's named sockets, but shares the abstract ones along with its network.
	if !p.world && p.abi < socketABI || p.network && p.abi < signalABI {
		deny(unix.SYS_SOCKET, unix.EACCES, is(0, unix.AF_UNIX))
		// One of a pair of datagram sockets can still send to any name.
		const typeMask = 0xf
		deny(unix.SYS_SOCKETPAIR, unix.EACCES, condition{1, typeMask, unix.SOCK_STREAM, false}, condition{1, typeMask, unix.SOCK_SEQPACKET, false})
	}
	if !p.world && p.abi < signalABI {
		for _, call := range []uint32{
			unix.SYS_KILL, unix.SYS_TKILL, unix.SYS_TGKILL, unix.SYS_RT_SIGQUEUEINFO, unix.SYS_RT_TGSIGQUEUEINFO, unix.SYS_PIDFD_OPEN,
		} {
			deny(call, unix.EPERM, is(0, p.process))
		}
		deny(unix.SYS_KILL, unix.EPERM, is(0, -1))
		if p.group != 0 {
			deny(unix.SYS_KILL, unix.EPERM, is(0, -p.group))
		}
	}
	return all
}

func (p policy) filterCalls() error {
	filter := assemble(p.denials())
	program := unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}
	if _, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, 0, uintptr(unsafe.Pointer(&program))); errno != 0 {
		return os.NewSyscallError("seccomp", errno)
	}
	return nil
}

// assemble writes the filter. It kills a process that makes a 32-bit call, since those have other numbers.
func assemble(denials []denial) []unix.SockFilter {
	const (
		load    = unix.BPF_LD | unix.BPF_W | unix.BPF_ABS
		and     = unix.BPF_ALU | unix.BPF_AND | unix.BPF_K
		ifEqual = unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K
		ifAnyOf = unix.BPF_JMP | unix.BPF_JSET | unix.BPF_K
		answer  = unix.BPF_RET | unix.BPF_K

		// The offsets in struct seccomp_data.
		callAt, architectureAt, argumentsAt = 0, 4, 16
		x32Bit                              = 1 << 30
	)
	filter := []unix.SockFilter{
		{Code: load, K: architectureAt},
		{Code: ifEqual, K: unix.AUDIT_ARCH_X86_64, Jf: 2},
		{Code: load, K: callAt},
		{Code: ifAnyOf, K: x32Bit, Jf: 1},
		{Code: answer, K: unix.SECCOMP_RET_KILL_PROCESS},
	}
	for _, d := range denials {
		// toNext counts the instructions between a test and the next denial.
		toNext := uint8(3*len(d.when) + 1)
		filter = append(filter, unix.SockFilter{Code: load, K: callAt}, unix.SockFilter{Code: ifEqual, K: d.call, Jf: toNext})
		for _, c := range d.when {
			toNext -= 3
			test := unix.SockFilter{Code: ifEqual, K: c.value, Jf: toNext}
			if !c.equal {
				test.Jt, test.Jf = toNext, 0
			}
			filter = append(filter, unix.SockFilter{Code: load, K: argumentsAt + 8*c.argument}, unix.SockFilter{Code: and, K: c.mask}, test)
		}
		filter = append(filter, unix.SockFilter{Code: answer, K: unix.SECCOMP_RET_ERRNO | uint32(d.errno)})
	}
	return append(filter, unix.SockFilter{Code: answer, K: unix.SECCOMP_RET_ALLOW})
}
