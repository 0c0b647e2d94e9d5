package config

import (
	"reflect"
	"strconv"
	"strings"

	"example.com/gg/internal/operation"
)

// field is one key of a section. Beside json, which names it, and jsonschema, which describes it, its tags are:
//
//	min, max, above, below  bounds on a number
//	enum                    the words that it may be, between commas
//	names                   the kind of thing that it names: a case of choices
//	label                   for a limit, what a form calls it
//	short                   for a section, the key that a lone string stands for
//
// The tags of a list or a map apply to its items. A section behind a pointer is optional, is replaced whole,
// and needs each key that is not omitempty.
type field struct {
	reflect.StructField
	key      string
	optional bool
}

// fieldsOf lists a section's keys, with those of the structs that it embeds.
func fieldsOf(section reflect.Type) []field {
	var all []field
	for _, f := range reflect.VisibleFields(section) {
		if key, options, _ := strings.Cut(f.Tag.Get("json"), ","); key != "" && key != "-" {
			all = append(all, field{StructField: f, key: key, optional: options != ""})
		}
	}
	return all
}

// Limit is a setting that has a label. It is Optional if zero turns it off.
type Limit struct {
	Key, Label string
	Value      any
	Optional   bool
}

// LimitsOf lists the limits of a Profile or of a run's Limits.
func LimitsOf(section any) (all []Limit) {
	for _, f := range fieldsOf(reflect.TypeOf(section)) {
		if label := f.Tag.Get("label"); label != "" {
			all = append(all, Limit{f.key, label, reflect.ValueOf(section).FieldByIndex(f.Index).Interface(), f.optional})
		}
	}
	return all
}

func (f field) bound(tag string) *float64 {
	text, ok := f.Tag.Lookup(tag)
	if !ok {
		return nil
	}
	bound, err := strconv.ParseFloat(text, 64)
	if err != nil {
		panic(err)
	}
	return &bound
}

// choices lists the strings that the field may hold, or is nil if any will do.
func (f field) choices() (noun string, known []string) {
	switch noun = f.Tag.Get("names"); noun {
	case "language":
		for _, l := range languages {
			known = append(known, l.id)
		}
	case "capability":
		among := operation.Capabilities()
		if _, askable := f.Tag.Lookup("askable"); askable {
			among = operation.Askable()
		}
		for _, capability := range among {
			known = append(known, string(capability))
		}
	case "operation":
		for _, row := range operation.Table {
			known = append(known, row.ID)
		}
	default:
		if words := f.Tag.Get("enum"); words != "" {
			return "value", strings.Split(words, ",")
		}
	}
	return noun, known
}

// spell returns the choice that text means, as the flags would read it, or else text.
func (f field) spell(text string) string {
	noun, known := f.choices()
	if noun == "language" {
		text = languageID(text)
	}
	for _, choice := range known {
		if strings.EqualFold(choice, strings.TrimSpace(text)) {
			return choice
		}
	}
	return text
}

// join spells the path of a key in a section. The top level's path is "".
func join(section, key string) string {
	if section == "" {
		return key
	}
	return section + "." + key
}

// Item spells the path of an item of a list.
func Item(list string, index int) string { return list + "[" + strconv.Itoa(index) + "]" }
