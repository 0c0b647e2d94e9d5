// Package provider calls hosted and local models, through their vendors' SDKs.
package provider

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"
	"time"

	"example.com/gg/internal/model"
	"example.com/gg/internal/model/known"
	"example.com/gg/internal/provider/replay"
	"example.com/gg/internal/text/nearest"
)

// vendor is one API that gg speaks.
type vendor struct {
	keyVariables []string
	// headerVariables hold one header each, and customHeaders holds lines of them.
	headerVariables     map[string]string
	customHeaders       string
	urlVariable, ownURL string
	open                func(endpoint) (api, error)
}

var vendors = map[string]vendor{
	"anthropic": {
		keyVariables: []string{anthropicKey, anthropicToken}, customHeaders: "ANTHROPIC_CUSTOM_HEADERS",
		urlVariable: "ANTHROPIC_BASE_URL", ownURL: "https://api.anthropic.com", open: openAnthropic,
	},
	"openai": {
		keyVariables: []string{openAIKey}, customHeaders: "OPENAI_CUSTOM_HEADERS",
		headerVariables: map[string]string{"OpenAI-Organization": "OPENAI_ORG_ID", "OpenAI-Project": "OPENAI_PROJECT_ID"},
		urlVariable:     "OPENAI_BASE_URL", ownURL: openAIURL, open: openOpenAI,
	},
}

// endpoint is a model, and where to find it.
type endpoint struct {
	model.Settings
	credentials
	// id is the model's name without the provider's.
	id string
	// base is nil for the vendor's own server.
	base *url.URL
	// facts are blank unless the model is listed among the known ones.
	facts  model.Facts
	listed bool
}

// ErrNoModel is Open's error for settings without a name.
var ErrNoModel = errors.New("no model is named: pass --model openai/NAME, anthropic/NAME or replay/FILE")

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
	v, exists := vendors[prefix]
	switch {
	case strings.TrimSpace(settings.Name) == "":
		return nil, ErrNoModel
	case !exists && prefix == settings.Name:
		return nil, fmt.Errorf("the model %q names no provider: write openai/%[2]s or anthropic/%[2]s", prefix, prefix)
	case !exists:
		names := append(slices.Sorted(maps.Keys(vendors)), strings.TrimSuffix(replay.Prefix, "/"))
		return nil, fmt.Errorf("%w; for a server that speaks OpenAI's API, write openai/NAME and pass --base-url", nearest.Unknown("provider", prefix, names))
	case strings.TrimSpace(id) == "":
		return nil, fmt.Errorf("the model %q has no name after its provider: write %s/NAME", settings.Name, prefix)
	}

	base, err := parseBaseURL(settings.BaseURL, "the base URL")
	if base == nil && err == nil {
		base, err = parseBaseURL(variable(v.urlVariable), v.urlVariable)
	}
	if err != nil {
		return nil, err
	}
	e := endpoint{Settings: settings, id: id, base: base}
	e.facts, e.listed = known.Lookup(settings)
	var keyErr error
	if e.credentials, keyErr = v.credentials(settings, v.trusts(v.address(settings))); keyErr == nil && e.key == "" && base == nil {
		keyErr = &UnsetError{v.keyVariables[0] + " is not set: set it to your key, or pass --base-url for a server that needs none"}
	}
	api, err := v.open(e)
	if err = cmp.Or(err, keyErr); err != nil {
		return nil, err
	}
	return &caller{api: api, endpoint: e, patience: patience, firstDelay: time.Second}, nil
}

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
		return nil, fmt.Errorf("%s has credentials, a query or a fragment: take them out, and name the key's variable with --api-key-env", what)
	}
	base.Path = strings.TrimRight(base.Path, "/")
	return base, nil
}
