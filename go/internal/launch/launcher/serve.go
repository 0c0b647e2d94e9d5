package main

import (
	"fmt"
	"net/netip"
	"os"
	"os/signal"
	"strings"
	"syscall"
)

// serve is the first process of a world, so that all the others die with it. It ends when gg hangs up.
//
// It says "ok" when it is ready. "run" comes with a command's three streams and the line for its supervisor, which
// stays open until all that the command started is dead. "listen ADDRESS" is answered by "ok" with a socket, or by an error.
func serve() error {
	if err := shield(); err != nil {
		return err
	}
	ended, runs := make(chan os.Signal, 1), make(chan []int)
	signal.Notify(ended, syscall.SIGCHLD)
	go receive(runs)
	// lines are by supervisor, and done are those of the supervisors that have ended.
	lines := map[int]int{}
	var done []int
	for orphaned := false; ; {
		select {
		case fds, open := <-runs:
			if !open {
				return nil
			}
			files := []uintptr{uintptr(fds[0]), uintptr(fds[1]), uintptr(fds[2]), uintptr(fds[3])}
			supervisor, err := syscall.ForkExec(os.Args[0], []string{os.Args[0], "supervise"}, &syscall.ProcAttr{Files: files})
			if err == nil {
				lines[supervisor], fds = fds[3], fds[:3]
			} else {
				_, _ = syscall.Write(fds[3], fmt.Appendf(nil, "failed %d %[1]v\x00", err))
			}
			closeAll(fds)
		case <-ended:
			var status syscall.WaitStatus
			for {
				child, _ := syscall.Wait4(-1, &status, syscall.WNOHANG, nil)
				if child <= 0 {
					break
				}
				if line, supervised := lines[child]; supervised {
					done, orphaned = append(done, line), orphaned || status != 0
					delete(lines, child)
				}
			}
			if orphaned = orphaned && killOrphans(lines); !orphaned {
				closeAll(done)
				done = nil
			}
		}
	}
}

// killOrphans kills what a supervisor has left by being killed itself, and reports whether there was anything.
func killOrphans(supervisors map[int]int) (found bool) {
	for _, child := range children() {
		if _, supervisor := supervisors[child]; !supervisor {
			found, _ = true, syscall.Kill(child, syscall.SIGKILL)
		}
	}
	return found
}

func closeAll(fds []int) {
	for _, fd := range fds {
		_ = syscall.Close(fd)
	}
}

func receive(runs chan<- []int) {
	defer close(runs)
	said, rights := make([]byte, 256), make([]byte, syscall.CmsgSpace(4*4))
	_, _ = syscall.Write(lineFD, []byte("ok"))
	for {
		n, rightsLength, _, _, err := syscall.Recvmsg(lineFD, said, rights, syscall.MSG_CMSG_CLOEXEC)
		if err == syscall.EINTR {
			continue
		} else if err != nil || n == 0 {
			return
		}
		if address, listens := strings.CutPrefix(string(said[:n]), "listen "); listens {
			if err := lend(address); err != nil {
				_, _ = syscall.Write(lineFD, []byte(err.Error()))
			}
		} else if messages, _ := syscall.ParseSocketControlMessage(rights[:rightsLength]); len(messages) == 1 {
			if fds, _ := syscall.ParseUnixRights(&messages[0]); len(fds) == 4 {
				runs <- fds
			} else {
				closeAll(fds)
			}
		}
	}
}

// lend sends gg a socket that listens here.
func lend(address string) error {
	at, err := netip.ParseAddrPort(address)
	if err != nil {
		return err
	}
	family, name := syscall.AF_INET6, syscall.Sockaddr(&syscall.SockaddrInet6{Addr: at.Addr().As16(), Port: int(at.Port())})
	if at.Addr().Is4() {
		family, name = syscall.AF_INET, &syscall.SockaddrInet4{Addr: at.Addr().As4(), Port: int(at.Port())}
	}
	socket, err := syscall.Socket(family, syscall.SOCK_STREAM|syscall.SOCK_CLOEXEC, 0)
	if err != nil {
		return err
	}
	defer syscall.Close(socket)
	if err := syscall.Bind(socket, name); err != nil {
		return err
	}
	if err := syscall.Listen(socket, syscall.SOMAXCONN); err != nil {
		return err
	}
	return syscall.Sendmsg(lineFD, []byte("ok"), syscall.UnixRights(socket), nil, 0)
}
