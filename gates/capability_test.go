package gates_test

import (
	"flag"
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/gg/gates"
	"example.com/gg/internal/language"
	"example.com/gg/internal/language/catalogue"
	"example.com/gg/internal/operation"
	"example.com/gg/internal/registry"
)

var unregistered = flag.String("catalogue", "", "the absolute path of a catalogue whose arm is not registered yet")

// catalogueFindings has a check for each operation, and one for the catalogue as a whole.
func catalogueFindings(arm *language.Registered) gates.Findings {
	c := arm.Catalogue()
	whole := gates.Problems{c.Validate()}
	for _, function := range c.Functions {
		if _, known := operation.Find(function.Operation); !known {
			whole.Addf("%s binds %s, which is not an operation", function.FQN, function.Operation)
		}
	}
	findings := gates.Findings{"catalogue": whole.Err()}
	for _, row := range operation.Table {
		findings[row.ID] = judgeBinding(row, c.Binding(row.ID))
	}
	return findings
}

func judgeBinding(row operation.Row, binding *catalogue.Function) error {
	if binding == nil {
		return fmt.Errorf("the catalogue does not bind %s", row.ID)
	}
	takesInput := slices.ContainsFunc(binding.Signatures, func(s catalogue.Signature) bool { return len(s.Parameters) > 0 })
	if takesInput != (len(row.Arguments) > 0) {
		return fmt.Errorf("%s disagrees with the table on whether %s takes input", binding.FQN, row.ID)
	}
	if binding.Brief != row.Brief {
		return fmt.Errorf("the brief of %s must be %q, not %q", binding.FQN, row.Brief, binding.Brief)
	}
	return nil
}

func TestEveryOperationIsBound(t *testing.T) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
		assert.NoError(t, gates.CapabilityExemptions.Review(arm.ID, catalogueFindings(arm)))
	})
}

// Without -catalogue, a registered arm's stands in under another name.
func TestAnUnregisteredCatalogue(t *testing.T) {
	text := gates.WithCatalogue(t, registry.All()[0], func(c *catalogue.Catalogue) { c.Language = "newcomer" }).CatalogueJSON
	if *unregistered != "" {
		text = gates.Read(t, *unregistered)
	}
	assert.NoError(t, gates.Exemptions{}.Review("", catalogueFindings(gates.Wearing(t, text))))
}

func TestTheGateCatchesASpoiledCatalogue(t *testing.T) {
	const read = "files.read_file"
	plants := map[string]func(*catalogue.Catalogue){
		"does not bind " + read: func(c *catalogue.Catalogue) {
			c.Functions = slices.DeleteFunc(c.Functions, func(f catalogue.Function) bool { return f.Operation == read })
		},
		"which is not an operation": func(c *catalogue.Catalogue) { c.Binding(read).Operation = "files.invented" },
		"must be an alias":          func(c *catalogue.Catalogue) { c.Binding("files.tree").Operation = read },
		"not the main binding":      func(c *catalogue.Catalogue) { c.Binding(read).AliasOf = "nothing" },
		"two entries":               func(c *catalogue.Catalogue) { c.Binding(read).FQN = c.Binding("files.tree").FQN },
		"takes input":               func(c *catalogue.Catalogue) { c.Binding(read).Signatures = c.Binding("session.approve").Signatures },
		"is undocumented":           func(c *catalogue.Catalogue) { c.Binding(read).Signatures[0].Parameters[0].Description = "" },
		"refers to the type":        func(c *catalogue.Catalogue) { c.Binding(read).Returns = []string{"invented"} },
		"the brief of":              func(c *catalogue.Catalogue) { c.Binding(read).Brief = "Reads a file." },
		"past the first line":       func(c *catalogue.Catalogue) { c.Binding(read).Brief += "\nAnd more." },
	}
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
		for caught, spoil := range plants {
			newcomer := gates.WithCatalogue(t, arm, func(c *catalogue.Catalogue) {
				c.Language = "newcomer"
				spoil(c)
			})
			assert.ErrorContains(t, gates.Exemptions{}.Review("", catalogueFindings(gates.Wearing(t, newcomer.CatalogueJSON))), caught)
		}
	})
}
