// Package known holds the windows, output caps and prices of public models.
package known

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"net/url"
	"strings"
	"sync"

	"example.com/gg/internal/model"
)

//go:embed models.json
var tableJSON []byte

var table = sync.OnceValue(func() (facts map[string]model.Facts) {
	if err := json.Unmarshal(tableJSON, &facts); err != nil {
		panic(err) // the build wrote it
	}
	return facts
})

// sellers gives the table's name for each host that is not a provider's own. BUILD.bazel lists them too.
var sellers = map[string]string{
	"api.deepseek.com": "deepseek", "api.groq.com": "groq", "api.mistral.ai": "mistral", "api.moonshot.ai": "moonshot",
	"api.x.ai": "xai", "api.z.ai": "zai", "generativelanguage.googleapis.com": "gemini", "openrouter.ai": "openrouter",
}

// Lookup finds a model at the host that the settings name. Failing that, a server is taken to pass OpenAI's and Anthropic's
// models on at their makers' prices, under a name such as claude-opus-5 or anthropic/claude-opus-4.8.
func Lookup(settings model.Settings) (facts model.Facts, found bool) {
	provider, id, _ := strings.Cut(settings.Name, "/")
	if provider != "openai" && provider != "anthropic" {
		return facts, false
	}
	bare := strings.TrimPrefix(strings.TrimPrefix(id, "openai/"), "anthropic/")
	keys := []string{"openai/" + bare, "anthropic/" + strings.ReplaceAll(bare, ".", "-")}
	if base, err := url.Parse(settings.BaseURL); err == nil && sellers[base.Hostname()] != "" {
		keys = append([]string{sellers[base.Hostname()] + "/" + id}, keys...)
	}
	for _, key := range keys {
		if facts, found = table()[key]; found {
			break
		}
	}
	return facts, found
}

// Facts are those of Lookup, under the window and the prices that the settings give.
func Facts(settings model.Settings) model.Facts {
	facts, _ := Lookup(settings)
	facts.Window = cmp.Or(settings.ContextWindow, facts.Window)
	if settings.Prices != nil {
		facts.Prices, facts.Long = settings.Prices, nil
	}
	return facts
}
