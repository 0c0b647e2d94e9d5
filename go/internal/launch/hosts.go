package launch

import (
	"fmt"
	"net"
	"net/netip"
	"regexp"
	"strconv"
	"strings"
)

// Host is an entry of Confinement.AllowHosts.
type Host struct {
	// Name is an address, a name in lower case, or "*." and the domain of some names.
	Name string
	// Port is "" for any.
	Port string
}

// ParseHost reads NAME or NAME:PORT.
func ParseHost(text string) (Host, error) {
	name, port, err := net.SplitHostPort(strings.TrimSpace(text))
	if err != nil {
		name = strings.TrimSpace(text)
	} else if number, err := strconv.ParseUint(port, 10, 16); err != nil || number == 0 {
		name = ""
	} else {
		port = fmt.Sprint(number)
	}
	name = strings.TrimSuffix(strings.ToLower(strings.Trim(name, "[]")), ".")
	if address, err := netip.ParseAddr(name); err == nil && address.Zone() == "" {
		return Host{address.Unmap().String(), port}, nil
	}
	if named, _ := regexp.MatchString(`^(\*\.)?[a-z0-9_-]+(\.[a-z0-9_-]+)*$`, name); !named {
		return Host{}, fmt.Errorf("%q is no host: write a name such as example.com, example.com:443 or *.example.com, with no scheme or path", text)
	}
	return Host{name, port}, nil
}

// Covers reports whether h allows another host.
func (h Host) Covers(other Host) bool {
	domain, wild := strings.CutPrefix(h.Name, "*")
	named := h.Name == other.Name || wild && strings.HasSuffix(other.Name, domain)
	return named && (h.Port == "" || h.Port == other.Port)
}

// Loopback reports whether h names this machine.
func (h Host) Loopback() bool {
	address, _ := netip.ParseAddr(h.Name)
	return h.Name == "localhost" || address.IsLoopback()
}

// Local reports whether h is this machine, or an address that means something only on its own link.
func (h Host) Local() bool {
	address, err := netip.ParseAddr(h.Name)
	return h.Loopback() || err == nil && !address.Unmap().IsGlobalUnicast()
}
