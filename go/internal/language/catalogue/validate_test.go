package catalogue

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func sound() *Catalogue {
	prose := Prose{Brief: "One line."}
	options := Parameter{Name: "options", Type: "Options", Passed: ByPosition, Description: "How.", Fields: []Parameter{
		{Name: "limit", Type: "number", Passed: ByName, Description: "How many."},
	}}
	return &Catalogue{
		Schema: Schema, Language: "toy", GeneratedFrom: "a test",
		Modules: []Module{
			{ID: "core", Path: "gg.core", Prose: prose, Import: "import gg.core"},
			{ID: "files", Path: "gg.files", Prose: prose, Import: "import gg.files"},
		},
		Libraries: []LibraryGroup{{Heading: "Text", Names: []string{"re"}}},
		Functions: []Function{{
			Operation: "files.read_file", Module: "files", Kind: KindFunction, Name: "read", FQN: "gg.files.read", Prose: prose,
			Signatures: []Signature{{Text: "read(options)", Parameters: []Parameter{options}}},
			Throws:     []string{"gg.core.Error"},
		}, {
			Operation: "files.read_file", Module: "files", Kind: KindMethod, Name: "read", FQN: "gg.files.Entry.read", Prose: prose,
			Receiver: "gg.files.Entry", AliasOf: "gg.files.read", Signatures: []Signature{{Text: "read()"}},
		}},
		Types: []Type{
			{FQN: "gg.core.Error", Module: "core", Name: "Error", Declaration: "class Error", Prose: prose},
			{
				FQN: "gg.files.Entry", Module: "files", Name: "Entry", Declaration: "class Entry", Prose: prose,
				Members: []Member{{Name: "name", Description: "Its name."}}, Methods: []string{"gg.files.Entry.read"},
			},
		},
	}
}

func TestValidateNamesEachFault(t *testing.T) {
	require.NoError(t, sound().Validate())

	options := func(c *Catalogue) *Parameter { return &c.Functions[0].Signatures[0].Parameters[0] }
	for want, plant := range map[string]func(*Catalogue){
		"gg.core: its brief is blank":               func(c *Catalogue) { c.Modules[0].Brief = " " },
		"gg.core: its import line is blank":         func(c *Catalogue) { c.Modules[0].Import = "" },
		`unknown module "kernel"`:                   func(c *Catalogue) { c.Modules[0].ID = "kernel" },
		`its module "views" is not in`:              func(c *Catalogue) { c.Types[0].Module = "views" },
		`"Text": is empty`:                          func(c *Catalogue) { c.Libraries[0].Names = nil },
		"has no functions":                          func(c *Catalogue) { c.Functions = nil },
		"gg.files.read: its brief runs on":          func(c *Catalogue) { c.Functions[0].Brief = "One\ntwo." },
		"gg.files.read: names no operation":         func(c *Catalogue) { c.Functions[0].Operation = "" },
		"is not an operation's id":                  func(c *Catalogue) { c.Functions[0].Operation = "files.readFile" },
		`binds views.close from the module "files"`: func(c *Catalogue) { c.Functions[0].Operation = "views.close" },
		"has no signature":                          func(c *Catalogue) { c.Functions[0].Signatures = nil },
		`"options" is undocumented`:                 func(c *Catalogue) { options(c).Description = "" },
		`"options.limit" is undocumented`:           func(c *Catalogue) { options(c).Fields[0].Description = "" },
		`"option", which is not in its signature`:   func(c *Catalogue) { options(c).Name = "option" },
		`refers to the type "gg.Gone"`:              func(c *Catalogue) { c.Functions[0].Returns = []string{"gg.Gone"} },
		"is not the main binding of files.tree":     func(c *Catalogue) { c.Functions[1].Operation = "files.tree" },
		"one of them must be an alias":              func(c *Catalogue) { c.Functions[1].AliasOf = "" },
		"gg.files.read: two entries have this name": func(c *Catalogue) { c.Types[0].FQN = "gg.files.read" },
		`the member "name" is undocumented`:         func(c *Catalogue) { c.Types[1].Members[0].Description = "" },
		"which is not one of its methods":           func(c *Catalogue) { c.Types[1].Methods = []string{"gg.files.read"} },
	} {
		c := sound()
		plant(c)
		assert.ErrorContains(t, c.Validate(), want)
	}
}

func TestValidateListsEveryProblem(t *testing.T) {
	c := sound()
	c.Modules[0].Brief, c.Functions[0].Brief, c.Types[0].Brief = "", "", ""
	err := c.Validate()
	require.Error(t, err)
	assert.Len(t, strings.Split(err.Error(), "\n"), 3)
}

func TestSortFollowsPresentationOrder(t *testing.T) {
	c := sound()
	c.Sort()
	assert.Equal(t, "files", c.Modules[0].ID)
	assert.Equal(t, "gg.files.Entry", c.Types[0].FQN)
	assert.Equal(t, "gg.files.read", c.Functions[0].FQN)
}
