package profile

import (
	"encoding/json"
	"fmt"
	"math"
	"net/url"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"example.com/gg/internal/config"
	"example.com/gg/internal/operation"
	"example.com/gg/internal/registry"
)

// field is one setting that the form edits.
type field struct {
	Key, Label, Help string
	// Off says that the setting may be left blank, which turns it off.
	Off     bool
	Choices []choice
	// Value is what the form holds, and saved what the file gives.
	Value, saved string
	Problems     []string
	// Beaten is the console's flag that beats it, if one does.
	Beaten string
	// size says that it may be written with a unit, such as MiB.
	size bool
}

type choice struct{ Value, Label string }

// grant is one capability's row. Its Value is "default", or the list that names it.
type grant struct {
	Name, Operations string
	Value, saved     string
	Beaten           string
}

// grantLists are in rising order of strength.
var grantLists = []string{"allow", "ask", "deny"}

// form is the editable part of one profile.
type form struct {
	Language, Reply, Printed, SDKOnly *field
	Limits, RunLimits                 []*field
	Grants                            []*grant

	lists map[string][]string
}

// newForm holds what settings give their root agent. The limits of a whole run are only at the top level.
func newForm(settings *config.Config, topLevel bool) (*form, error) {
	schema, err := config.Schema()
	if err != nil {
		return nil, err
	}
	describe := func(key, label, saved string) *field {
		f := &field{Key: key, Label: label, Help: schema.Properties[key].Description, Value: saved, saved: saved}
		for _, value := range schema.Properties[key].Enum {
			f.Choices = append(f.Choices, choice{fmt.Sprint(value), fmt.Sprint(value)})
		}
		return f
	}
	limits := func(section any) (all []*field) {
		for _, limit := range config.LimitsOf(section) {
			f := describe(limit.Key, limit.Label, spell(limit))
			_, f.size = limit.Value.(config.Bytes)
			f.Off, all = limit.Optional, append(all, f)
		}
		return all
	}
	f := &form{
		Language: describe("language", "Language", settings.Language),
		Reply:    describe("reply", "Reply mode", settings.Reply),
		Printed:  describe("printed", "Printed output", settings.Printed),
		SDKOnly:  describe("sdkOnly", "SDK only", strconv.FormatBool(settings.SDKOnly)),
		Limits:   limits(settings.Profile),
		lists:    map[string][]string{"allow": settings.Allow, "ask": settings.Ask, "deny": settings.Deny},
	}
	if topLevel {
		f.RunLimits = limits(settings.Limits)
	}
	f.Language.Choices = nil
	for _, arm := range registry.All() {
		f.Language.Choices = append(f.Language.Choices, choice{arm.ID, arm.Name})
	}
	for _, capability := range operation.Capabilities() {
		g := &grant{Name: string(capability), Operations: operationsOf(capability), saved: "default"}
		for _, list := range grantLists {
			if slices.Contains(f.lists[list], g.Name) {
				g.saved = list
			}
		}
		g.Value = g.saved
		f.Grants = append(f.Grants, g)
	}
	return f, nil
}

func operationsOf(capability operation.Capability) string {
	var ids []string
	for _, row := range operation.Imports() {
		if row.Gate == operation.Gate(capability) {
			ids = append(ids, row.ID)
		}
	}
	return strings.Join(ids, ", ")
}

func spell(limit config.Limit) string {
	n := reflect.ValueOf(limit.Value).Convert(reflect.TypeFor[float64]()).Float()
	switch size, isSize := limit.Value.(config.Bytes); {
	case limit.Optional && n == 0:
		return ""
	case isSize && size%(1<<20) == 0:
		return size.Text()
	}
	return strconv.FormatFloat(n, 'f', -1, 64)
}

func (f *form) fields() []*field {
	return slices.Concat([]*field{f.Language, f.Reply, f.Printed, f.SDKOnly}, f.Limits, f.RunLimits)
}

func (f *form) noteFlags(beating func(key string) string) {
	for _, field := range f.fields() {
		field.Beaten = beating(field.Key)
	}
	for _, g := range f.Grants {
		g.Beaten = beating("grant." + g.Name)
	}
}

// fill takes what was sent. The last value of a name counts, so a ticked box beats the hidden field before it.
func (f *form) fill(sent url.Values) {
	take := func(name string, into *string) {
		if values := sent[name]; len(values) > 0 {
			*into = strings.TrimSpace(values[len(values)-1])
		}
	}
	for _, field := range f.fields() {
		take(field.Key, &field.Value)
	}
	for _, g := range f.Grants {
		take("grant."+g.Name, &g.Value)
	}
}

// edit is a key and the value to give it.
type edit struct {
	key   string
	value any
}

// edits lists only what differs from the file, so a profile goes on inheriting all else.
func (f *form) edits() (all []edit, err error) {
	for _, field := range f.fields() {
		switch {
		case field.Value == field.saved:
		case field.size && decimal.MatchString(field.Value):
			field.Problems = append(field.Problems, "give it a unit, such as "+field.Value+" MiB")
		default:
			all = append(all, edit{field.Key, field.typed()})
		}
	}
	for _, g := range f.Grants {
		if g.Value != "default" && !slices.Contains(grantLists, g.Value) {
			return nil, fmt.Errorf("the capability %s must be default, allow, ask or deny", g.Name)
		}
	}
	for _, list := range grantLists {
		names := append([]string{}, f.lists[list]...)
		for _, g := range f.Grants {
			switch {
			case g.Value == g.saved:
			case g.Value != list:
				names = slices.DeleteFunc(names, func(name string) bool { return name == g.Name })
			case !slices.Contains(names, g.Name):
				names = append(names, g.Name)
			}
		}
		if !slices.Equal(names, f.lists[list]) {
			all = append(all, edit{list, names})
		}
	}
	return all, nil
}

var decimal = regexp.MustCompile(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$`)

// typed is the value as the file will hold it. What is not understood stays text, for config to refuse in its own words.
func (f *field) typed() any {
	n, err := strconv.ParseFloat(f.Value, 64)
	switch {
	case f.Value == "true" || f.Value == "false":
		return f.Value == "true"
	case f.Value == "" && f.Off:
		return json.Number("0")
	case err == nil && decimal.MatchString(f.Value):
		return json.Number(strconv.FormatFloat(n, 'f', -1, 64))
	}
	if size, err := humanize.ParseBytes(f.Value); f.size && err == nil && size <= math.MaxInt64 {
		return json.Number(strconv.FormatUint(size, 10))
	}
	return f.Value
}
