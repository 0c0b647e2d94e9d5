package proxy

import (
	"context"
	"net"
	"os"
	"slices"
	"strconv"
	"strings"

	"example.com/gg/internal/launch"
)

// Loopbacks lists the host's own addresses that are allowed. Tools take no proxy to such an address, so each needs a
// listener at the same one where commands run. For a host without a port, they are those on which the host now listens.
func (p *Proxy) Loopbacks() (addresses []string) {
	for _, host := range p.options.Hosts {
		if !host.Loopback() {
			continue
		}
		names, ports := []string{host.Name}, []string{host.Port}
		if host.Name == "localhost" {
			names = []string{"127.0.0.1", "::1"}
		}
		if host.Port == "" {
			ports = listening()
		}
		for _, name := range names {
			for _, port := range ports {
				addresses = append(addresses, net.JoinHostPort(name, port))
			}
		}
	}
	return addresses
}

func listening() (ports []string) {
	const listen = "0A"
	for _, table := range []string{"/proc/self/net/tcp", "/proc/self/net/tcp6"} {
		data, _ := os.ReadFile(table)
		for line := range strings.Lines(string(data)) {
			if fields := strings.Fields(line); len(fields) > 3 && fields[3] == listen {
				_, hex, _ := strings.Cut(fields[1], ":")
				port, _ := strconv.ParseUint(hex, 16, 16)
				ports = append(ports, strconv.FormatUint(port, 10))
			}
		}
	}
	return ports
}

// Forward passes each connection of a listener to the same address on the host, until Close.
func (p *Proxy) Forward(listener net.Listener) {
	context.AfterFunc(p.ctx, func() { _ = listener.Close() })
	address, open := listener.Addr().String(), make(chan struct{}, maxConnections)
	// The host's server may listen on only one of localhost's two addresses.
	if _, port, _ := net.SplitHostPort(address); slices.ContainsFunc(p.options.Hosts, func(h launch.Host) bool {
		return h.Covers(launch.Host{Name: "localhost", Port: port})
	}) && (strings.HasPrefix(address, "127.0.0.1:") || strings.HasPrefix(address, "[::1]:")) {
		address = "localhost:" + port
	}
	go func() {
		for {
			open <- struct{}{}
			client, err := listener.Accept()
			if err != nil {
				return
			}
			go func() {
				defer func() { <-open }()
				if server, err := dial(p.ctx, "tcp", address); err == nil {
					p.join(client, server)
				} else {
					_ = client.Close()
				}
			}()
		}
	}()
}
