package config

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"example.com/gg/internal/text/nearest"
)

// noteOwn notes the keys that a file sets in each of its profiles.
func (c *Config) noteOwn(doc *Document) {
	own := map[string][]string{}
	maps.Copy(own, c.Own)
	for name := range c.Profiles {
		if section := join("profiles", name); doc.Has(section) {
			own[name] = []string{}
			for _, path := range slices.Sorted(maps.Keys(doc.lines)) {
				if key, inside := strings.CutPrefix(path, section+"."); inside && !strings.Contains(key, "[") {
					own[name] = append(own[name], key)
				}
			}
		}
	}
	if len(own) > 0 {
		c.Own = own
	}
}

// Use makes a named profile the root agent's. What it sets, the other profiles do not inherit.
func (c *Config) Use(name string) error {
	profile, ok := c.Profiles[name]
	if len(c.Profiles) == 0 {
		return fmt.Errorf("there is no profile %q: pass --config a file that has it under profiles", name)
	} else if !ok {
		return nearest.Unknown("profile", name, slices.Sorted(maps.Keys(c.Profiles)))
	}
	own := map[string][]string{}
	for other, keys := range c.Own {
		own[other] = append([]string{}, Union(keys, c.Own[name])...)
	}
	own[name] = []string{}
	c.Profile, c.Own = profile, own
	return nil
}

// Union returns what is in any of the lists, in order.
func Union(lists ...[]string) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(lists...))))
}

// Inherits reports whether a profile has a key's value from the root agent's profile, and so follows a flag that sets it.
type Inherits func(key string) bool

// Change lets change alter every profile. The root agent's comes last, and follows every flag. A copy of c is left as it was.
func (c *Config) Change(change func(*Profile, Inherits)) {
	profiles := maps.Clone(c.Profiles)
	for name, profile := range c.Profiles {
		change(&profile, func(key string) bool {
			if own, noted := c.Own[name]; noted {
				return !slices.Contains(own, key)
			}
			// A record need not say what a profile set. Then only a value that differs shows it.
			return reflect.DeepEqual(c.Profiles[name].value(key), c.value(key))
		})
		profiles[name] = profile
	}
	c.Profiles = profiles
	change(&c.Profile, func(string) bool { return true })
}

// All lists every profile, with the root agent's last.
func (c *Config) All() []Profile { return append(slices.Collect(maps.Values(c.Profiles)), c.Profile) }

func (p Profile) value(path string) any {
	v := reflect.ValueOf(p)
	for key := range strings.SplitSeq(path, ".") {
		fields := fieldsOf(v.Type())
		v = v.FieldByIndex(fields[slices.IndexFunc(fields, func(f field) bool { return f.key == key })].Index)
	}
	return v.Interface()
}
