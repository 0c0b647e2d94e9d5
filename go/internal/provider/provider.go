// Package provider calls hosted and local models, through their vendors' SDKs.
package provider

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"os"
	"slices"
	"strings"
	"time"
	"unicode"

	"example.com/gg/internal/model"
	"example.com/gg/internal/nearest"
	"example.com/gg/internal/provider/replay"
	"example.com/gg/internal/record"
)

// vendor is one API that gg speaks.
type vendor struct {
	keyVariables []string
	// headerVariables are sent by the vendor's SDK, and may hold a key too.
	headerVariables     []string
	urlVariable, ownURL string
	open                func(endpoint) (api, error)
}

var vendors = map[string]vendor{
	"anthropic": {[]string{anthropicKey, anthropicToken}, nil, "ANTHROPIC_BASE_URL", "https://api.anthropic.com", openAnthropic},
	"openai":    {[]string{openAIKey}, []string{"OPENAI_CUSTOM_HEADERS"}, "OPENAI_BASE_URL", openAIURL, openOpenAI},
}

// endpoint is a model, and where to find it.
type endpoint struct {
	model.Settings
	// id is the model's name without the provider's.
	id string
	// base is nil for the vendor's own server.
	base *url.URL
}

// Open returns the model that the settings name. It makes no request.
func Open(settings model.Settings, patience model.Patience) (model.Model, error) {
	if file, isReplay := strings.CutPrefix(settings.Name, replay.Prefix); isReplay {
		recording, err := replay.Open(file, Secrets()...)
		if err != nil {
			return nil, err
		}
		return recording, nil
	}
	prefix, id, _ := strings.Cut(settings.Name, "/")
	v, known := vendors[prefix]
	switch {
	case strings.TrimSpace(settings.Name) == "":
		return nil, errors.New("no model is named: pass --model openai/NAME, anthropic/NAME or replay/FILE")
	case !known && prefix == settings.Name:
		return nil, fmt.Errorf("the model %q names no provider: write openai/%[2]s or anthropic/%[2]s", prefix, prefix)
	case !known:
		names := append(slices.Sorted(maps.Keys(vendors)), strings.TrimSuffix(replay.Prefix, "/"))
		return nil, fmt.Errorf("%w; for a server that speaks OpenAI's API, write openai/NAME and pass --base-url", nearest.Unknown("provider", prefix, names))
	case strings.TrimSpace(id) == "":
		return nil, fmt.Errorf("the model %q has no name after its provider: write %s/NAME", settings.Name, prefix)
	}

	base, err := parseBaseURL(settings.BaseURL, "the base URL")
	if base == nil && err == nil {
		base, err = parseBaseURL(variable(v.urlVariable), v.urlVariable)
	}
	if err = cmp.Or(err, v.checkKeys(base != nil)); err != nil {
		return nil, err
	}
	api, err := v.open(endpoint{Settings: settings, id: id, base: base})
	if err != nil {
		return nil, err
	}
	return &caller{api: api, name: settings.Name, keyVariable: v.keyVariables[0], patience: patience, firstDelay: time.Second}, nil
}

func (v vendor) checkKeys(optional bool) error {
	found := false
	for _, name := range v.keyVariables {
		key := variable(name)
		if strings.ContainsFunc(key, unicode.IsControl) {
			return fmt.Errorf("%s holds a line break or another control character: set it to the key alone", name)
		}
		found = found || key != ""
	}
	if !found && !optional {
		return fmt.Errorf("%s is not set: set it to your key, or pass --base-url for a server that needs none", v.keyVariables[0])
	}
	return nil
}

// Secrets returns the values of the providers' key variables, and the keys that those used to hold.
func Secrets() []string {
	secrets := strings.Fields(os.Getenv(record.FormerKeys))
	for _, v := range vendors {
		for _, name := range v.keyVariables {
			if key := variable(name); key != "" {
				secrets = append(secrets, key)
			}
		}
	}
	// Longest first, so that one which starts with another is struck out whole.
	slices.SortFunc(secrets, func(a, b string) int { return len(b) - len(a) })
	return secrets
}

// variable reads the environment, without the line end that a value read from a file brings along.
func variable(name string) string { return strings.TrimSpace(os.Getenv(name)) }

// parseBaseURL returns nil for no text. Its errors never quote the text, which may hold a password.
func parseBaseURL(text, what string) (*url.URL, error) {
	if text = strings.TrimSpace(text); text == "" {
		return nil, nil
	}
	base, err := url.Parse(text)
	switch {
	case err != nil || base.Hostname() == "" || base.Scheme != "http" && base.Scheme != "https":
		return nil, fmt.Errorf("%s is not an http or https URL: write it like http://localhost:8080/v1", what)
	case base.User != nil || base.RawQuery != "" || base.Fragment != "":
		return nil, fmt.Errorf("%s has credentials, a query or a fragment: take them out, and put a key in the provider's key variable", what)
	}
	base.Path = strings.TrimRight(base.Path, "/")
	return base, nil
}
