package config

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"net/url"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"example.com/gg/internal/model/known"
	"example.com/gg/internal/text/nearest"
)

// problem is what is wrong with one setting. line is 0 unless a file set it.
type problem struct {
	path, text string
	line       int
}

func (p problem) String() string {
	if p.path == "" {
		return p.text
	}
	return p.path + ": " + p.text
}

// Validate lists every setting that is out of range or at odds with another.
// The model's name and key, and the ids in openingTurn, are checked by the packages that use them.
func (c *Config) Validate() error {
	var all []error
	for _, p := range c.problems() {
		all = append(all, errors.New(p.String()))
	}
	return errors.Join(all...)
}

func (c *Config) problems() []problem {
	top := *c
	top.Profiles = nil
	ofTop := slices.Concat(check(reflect.ValueOf(top), field{}, ""), c.relations(c.Limits), c.references(c.Profile))
	all := ofTop
	for _, name := range slices.Sorted(maps.Keys(c.Profiles)) {
		profile := c.Profiles[name]
		for _, p := range slices.Concat(check(reflect.ValueOf(profile), field{}, ""), profile.relations(c.Limits), c.references(profile)) {
			// A profile's copy of the top level's mistake is the same mistake.
			if !slices.Contains(ofTop, p) {
				all = append(all, problem{path: "profiles." + name + "." + p.path, text: p.text})
			}
		}
	}
	return all
}

// relations checks what no tag can say.
func (p Profile) relations(limits Limits) (all []problem) {
	refuse := func(wrong bool, path, text string) {
		if wrong {
			all = append(all, problem{path: path, text: text})
		}
	}
	refuse(limits.MaxCost > 0 && known.Facts(p.Model).Prices == nil, "maxCost", "the cost is unknown without prices: set model.prices, or leave maxCost out")
	refuse(p.MaxErrorRate != 0 && p.ErrorRateWindow == 0, "maxErrorRate", "needs errorRateWindow: set both or neither")
	refuse(p.MaxErrorRate == 0 && p.ErrorRateWindow != 0, "errorRateWindow", "needs a maxErrorRate above 0: set both or neither")
	handoff := p.Compaction.Model
	refuse(p.Compaction.HandsOff() && handoff.Name == "", "compaction.strategy", "needs compaction.model, the model to hand off to")
	refuse(limits.MaxCost > 0 && p.Compaction.HandsOff() && known.Facts(handoff).Prices == nil, "maxCost", "the cost is unknown without compaction.model.prices")
	server, err := url.Parse(p.Model.BaseURL)
	refuse(err == nil && server.User != nil, "model.baseUrl", "holds a user name or password; "+keysComeFromVariables)
	return all
}

// check holds a value, and all below it, to the tags of its field.
func check(v reflect.Value, f field, path string) (all []problem) {
	var text string
	switch v.Kind() {
	case reflect.Pointer:
		if !v.IsNil() {
			return check(v.Elem(), f, path)
		}
	case reflect.Struct:
		for _, inner := range fieldsOf(v.Type()) {
			all = append(all, check(v.FieldByIndex(inner.Index), inner, join(path, inner.key))...)
		}
	case reflect.Slice:
		for i := range v.Len() {
			all = append(all, check(v.Index(i), f, Item(path, i))...)
		}
	case reflect.Map:
		for key, entry := range v.Seq2() {
			all = append(all, check(entry, f, join(path, key.String()))...)
		}
		slices.SortStableFunc(all, func(a, b problem) int { return strings.Compare(a.path, b.path) })
	case reflect.String:
		if v.String() != "" || !f.optional || f.Type.Kind() != reflect.String {
			text = f.checkChoice(v.String())
		}
	case reflect.Int, reflect.Int64:
		text = f.checkBounds(float64(v.Int()))
	case reflect.Float64:
		text = f.checkBounds(v.Float())
	}
	if text != "" {
		all = append(all, problem{path: path, text: text})
	}
	return all
}

func (f field) checkChoice(text string) string {
	noun, known := f.choices()
	// A language is looked up wherever it is used, so any spelling that the registry knows will do.
	if known == nil || slices.Contains(known, text) || noun == "language" && f.spell(text) != text {
		return ""
	}
	return nearest.Unknown(noun, shorten(text), known).Error()
}

func (f field) checkBounds(n float64) string {
	if math.IsNaN(n) || math.IsInf(n, 0) {
		return "must be a finite number"
	}
	var wanted []string
	within := true
	for _, rule := range []struct {
		tag, words string
		holds      func(bound float64) bool
	}{
		{"min", "at least", func(bound float64) bool { return n >= bound }},
		{"above", "more than", func(bound float64) bool { return n > bound }},
		{"max", "at most", func(bound float64) bool { return n <= bound }},
		{"below", "less than", func(bound float64) bool { return n < bound }},
	} {
		if bound := f.bound(rule.tag); bound != nil {
			within = within && rule.holds(*bound)
			wanted = append(wanted, rule.words+" "+number(*bound))
		}
	}
	if within {
		return ""
	}
	return fmt.Sprintf("must be %s, not %s", strings.Join(wanted, " and "), number(n))
}

func number(n float64) string { return strconv.FormatFloat(n, 'g', 15, 64) }
