package provider

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"example.com/gg/internal/model"
)

// Destination is a server to which one key may go. Spellings of one base URL give equal values.
type Destination struct {
	// owner is a provider, for its usual key, or the name of a variable.
	owner, url string
}

// ParseDestination reads PROVIDER=URL or VARIABLE=URL.
func ParseDestination(text string) (Destination, error) {
	owner, address, _ := strings.Cut(text, "=")
	if !variableName.MatchString(owner) || strings.TrimSpace(address) == "" {
		return Destination{}, errors.New("write openai=URL, anthropic=URL or VARIABLE=URL")
	}
	if _, err := parseBaseURL(address, "the base URL"); err != nil {
		return Destination{}, err
	}
	return Destination{owner, canonical(address)}, nil
}

// String is the form that ParseDestination reads.
func (d Destination) String() string { return d.owner + "=" + d.url }

// canonical is blank for a URL that is blank or not valid.
func canonical(address string) string {
	base, _ := parseBaseURL(address, "")
	if base == nil {
		return ""
	}
	base.Host = strings.ToLower(base.Host)
	for _, suffix := range []string{"/chat/completions", "/responses", "/v1/messages", "/v1"} {
		base.Path = strings.TrimSuffix(base.Path, suffix)
	}
	return base.String()
}

// address is the server that the settings lead to.
func (v vendor) address(settings model.Settings) string {
	return canonical(cmp.Or(strings.TrimSpace(settings.BaseURL), variable(v.urlVariable), v.ownURL))
}

// trusts reports whether a server may have the provider's key unasked: it is the provider's own, or the one that
// the environment names beside the key.
func (v vendor) trusts(address string) bool {
	return address == canonical(v.ownURL) || address == canonical(variable(v.urlVariable))
}

// Lend is for settings that come from someone else, who may send this process's variables only where it allows.
// It gives them the provider's key if their server may have it, and lists the destinations that they lack.
func Lend(settings model.Settings, allowed []Destination) (_ model.Settings, lacking []Destination) {
	provider, _, _ := strings.Cut(settings.Name, "/")
	v, known := vendors[provider]
	if !known {
		return settings, nil
	}
	address := v.address(settings)
	lent := slices.Contains(allowed, Destination{provider, address})
	for _, name := range settings.Variables() {
		usual := slices.Contains(v.keyVariables, name) && (lent || v.trusts(address))
		if to := (Destination{name, address}); !usual && !slices.Contains(allowed, to) {
			lacking = append(lacking, to)
		}
	}
	if own, _ := v.credentials(model.Settings{}, true); lent { // Open reports what is wrong with them
		settings.APIKeyEnv = cmp.Or(settings.APIKeyEnv, own.variable)
	}
	return settings, lacking
}
