package reference

import (
	"net/url"
	"slices"
	"strings"

	"example.com/gg/internal/language"
	"example.com/gg/internal/language/catalogue"
)

// function is a catalogue's function, with the way to each entry that it names.
type function struct {
	catalogue.Function
	Arm     *language.Registered
	URL     string
	Related []related
}

// declared is the same for a type.
type declared struct {
	catalogue.Type
	Arm     *language.Registered
	Related []related
}

// related is a row of links.
type related struct {
	Label string
	Links []link
}

type link struct{ Label, URL string }

func newFunction(arm *language.Registered, f catalogue.Function) function {
	return function{f, arm, address(arm, f.FQN), []related{
		relate(arm, "Same as", f.AliasOf), relate(arm, "Takes", f.Types...), relate(arm, "Returns", f.Returns...), relate(arm, "Fails with", f.Throws...),
	}}
}

func newDeclared(arm *language.Registered, t catalogue.Type) declared {
	var users []string
	for _, f := range arm.Catalogue().Functions {
		if slices.Contains(f.Types, t.FQN) || slices.Contains(f.Returns, t.FQN) {
			users = append(users, f.FQN)
		}
	}
	return declared{t, arm, []related{relate(arm, "Methods", t.Methods...), relate(arm, "Names", t.Types...), relate(arm, "Used by", users...)}}
}

func relate(arm *language.Registered, label string, keys ...string) related {
	row := related{Label: label}
	for _, key := range keys {
		if to := address(arm, key); to != "" {
			row.Links = append(row.Links, link{key, to})
		}
	}
	return row
}

// address is where the module, function or type with this key is shown, or empty.
func address(arm *language.Registered, key string) string {
	at := func(module, fragment string) string {
		return (&url.URL{Path: "/reference/" + arm.ID + "/" + module, Fragment: fragment}).String()
	}
	sdk := arm.Catalogue()
	for _, m := range sdk.Modules {
		if m.Path == key {
			return at(m.ID, "")
		}
	}
	for _, f := range sdk.Functions {
		if f.FQN == key {
			return at(f.Module, anchor(f))
		}
	}
	for _, t := range sdk.Types {
		if t.FQN == key {
			return at(t.Module, t.FQN)
		}
	}
	return ""
}

// anchor is a function's id in its module's page. That of an operation's main binding is the same in every language.
func anchor(f catalogue.Function) string {
	if f.AliasOf == "" && f.Operation != "" {
		return f.Operation
	}
	return f.FQN
}

// local is a function's name within its module, which for a method includes its type.
func local(f catalogue.Function) string {
	if f.Receiver == "" {
		return f.Name
	}
	return strings.TrimPrefix(f.FQN, f.Receiver[:strings.LastIndexAny(f.Receiver, ".:/")+1])
}
