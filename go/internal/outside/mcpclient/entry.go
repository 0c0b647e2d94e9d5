package mcpclient

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"example.com/gg/internal/outside/mcpclient/oauth"
)

const maxSeconds = 1e6

// entry is one server of the file.
type entry struct {
	Type    string         `json:"type"`
	Command string         `json:"command"`
	Args    []string       `json:"args"`
	Env     values         `json:"env"`
	Cwd     string         `json:"cwd"`
	URL     string         `json:"url"`
	HTTPURL string         `json:"httpUrl"`
	Headers values         `json:"headers"`
	OAuth   oauth.Settings `json:"oauth"`

	Disabled         bool     `json:"disabled"`
	Description      string   `json:"description"`
	IncludeTools     []string `json:"includeTools"`
	ExcludeTools     []string `json:"excludeTools"`
	TimeoutSecs      float64  `json:"timeoutSecs"`
	StartTimeoutSecs float64  `json:"startTimeoutSecs"`
	MaxConcurrent    *int     `json:"maxConcurrent"`

	// chain is the value of chainVariable for its process.
	name, file, chain string
	secrets           []string
	// unset says which variables have no value, and so keep the server from starting.
	unset error
	// account is nil unless the server may be sent the tokens of a login.
	account *oauth.Account
}

// values are texts by name. A number or a boolean stands for its spelling, and null for no entry.
type values map[string]string

func (v *values) UnmarshalJSON(data []byte) error {
	var written map[string]json.RawMessage
	if err := json.Unmarshal(data, &written); err != nil {
		return err
	}
	*v = values{}
	for name, value := range written {
		text := string(value)
		if text == "null" {
			continue
		}
		if strings.ContainsAny(text[:1], `"[{`) {
			if err := json.Unmarshal(value, &text); err != nil {
				return err
			}
		}
		(*v)[name] = text
	}
	return nil
}

// unknownKeys are only warned of, since other programs read the same file.
func unknownKeys(object json.RawMessage, from origin) []string {
	var keys map[string]json.RawMessage
	_ = json.Unmarshal(object, &keys) // read has accepted it
	for field := range reflect.TypeFor[entry]().Fields() {
		delete(keys, field.Tag.Get("json"))
	}
	if from.gemini {
		delete(keys, "timeout")
	}
	return slices.Sorted(maps.Keys(keys))
}

func (e *entry) read(object json.RawMessage, from origin) error {
	var gemini struct{ Timeout float64 }
	err := json.Unmarshal(object, e)
	if err == nil && from.gemini {
		err = json.Unmarshal(object, &gemini)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%s cannot be a JSON %s", cmp.Or(wrong.Field, "its entry"), wrong.Value)
	}
	if e.Disabled {
		return nil
	}
	e.URL, e.TimeoutSecs = cmp.Or(e.HTTPURL, e.URL), cmp.Or(e.TimeoutSecs, gemini.Timeout/1000)
	if e.expandAll(from); e.unset != nil {
		return nil
	}
	if !filepath.IsAbs(e.Cwd) {
		e.Cwd = filepath.Join(from.folder, e.Cwd)
	}
	if e.URL != "" && !slices.ContainsFunc(slices.Collect(maps.Keys(e.Headers)), isAuthorization) {
		e.account = oauth.AccountAt(e.URL)
	}
	return e.check()
}

func isAuthorization(header string) bool { return strings.EqualFold(header, "Authorization") }

func (e *entry) check() error {
	types := []string{"", "stdio"}
	if e.URL != "" {
		types = []string{"", "http", "streamable-http", "streamableHttp", "sse"}
	}
	switch address, err := url.Parse(e.URL); {
	case (e.Command == "") == (e.URL == ""):
		return errors.New("give it either a command or a url")
	case !slices.Contains(types, e.Type):
		return fmt.Errorf("its type cannot be %q: a command takes stdio, and a url takes http or sse", e.Type)
	case e.URL != "" && (err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https"):
		return errors.New("its url must be an address that starts with http:// or https://")
	case min(e.TimeoutSecs, e.StartTimeoutSecs) < 0 || max(e.TimeoutSecs, e.StartTimeoutSecs) > maxSeconds:
		return fmt.Errorf("timeoutSecs and startTimeoutSecs must be positive, and at most %d", int(maxSeconds))
	case e.MaxConcurrent != nil && *e.MaxConcurrent < 1:
		return errors.New("maxConcurrent must be at least 1")
	}
	return nil
}

// redact takes the entry's secrets out of a message.
func (e *entry) redact(message string) string {
	message = e.account.Redact(message)
	for _, secret := range e.secrets {
		message = strings.ReplaceAll(message, secret, "[redacted]")
	}
	return message
}

func (e *entry) keeps(tool string) bool {
	return (e.IncludeTools == nil || slices.Contains(e.IncludeTools, tool)) && !slices.Contains(e.ExcludeTools, tool)
}
