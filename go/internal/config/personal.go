package config

import (
	"errors"
	"io/fs"
	"os"
	"reflect"
	"strings"
	"syscall"

	"example.com/gg/internal/model"
)

// Personal reads a person's own defaults. A file that is absent has none.
func Personal(source Source) (*Config, error) {
	c := Default()
	if _, err := os.Stat(source.Path); source.Text == nil && (errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)) {
		return c, nil
	}
	return c, c.Load(source)
}

// ModelFor is what a person's default model says of the one that is to be called. Another model of the same provider has
// its server and keys, but not its window or prices, and another provider's has nothing.
func (c *Config) ModelFor(name string) model.Settings {
	own, other := c.Model, Default().Model
	if name == "" || own.Name == "" || name == own.Name {
		return own
	}
	provider, _, _ := strings.Cut(own.Name, "/")
	if other.Name = name; strings.HasPrefix(name, provider+"/") {
		other.BaseURL, other.API, other.APIKeyEnv, other.HeaderEnv = own.BaseURL, own.API, own.APIKeyEnv, own.HeaderEnv
	}
	return other
}

// HasMade reports whether a model's settings are just what a person's default model says of it.
func (c *Config) HasMade(m model.Settings) bool {
	return c.Model.Name != "" && reflect.DeepEqual(m, c.ModelFor(m.Name))
}
