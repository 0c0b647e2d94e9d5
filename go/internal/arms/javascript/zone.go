package javascript

import (
	"os"
	"strings"

	"example.com/gg/internal/language"
)

// HostZone tells the guest's Intl the name of the local time zone, which WASI has no word for. The guest believes the
// name only where it agrees with local time. No code module's key has a hyphen.
func HostZone() language.GuestModule {
	return language.GuestModule{Name: "gg-zone", Source: strings.ToValidUTF8(zoneName(), "")}
}

func zoneName() string {
	name, set := os.LookupEnv("TZ")
	if !set {
		name = "/etc/localtime"
	}
	if name = strings.TrimPrefix(name, ":"); name == "" {
		return "UTC"
	}
	if !strings.HasPrefix(name, "/") {
		return name
	}
	if target, err := os.Readlink(name); err == nil && !strings.Contains(name, "zoneinfo/") {
		name = target
	}
	if _, inDatabase, found := strings.Cut(name, "zoneinfo/"); found {
		return inDatabase
	}
	if written, err := os.ReadFile("/etc/timezone"); err == nil {
		return strings.TrimSpace(string(written))
	}
	return "UTC"
}
