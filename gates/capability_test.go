package gates_test

import (
	"errors"
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/gates"
	"example.com/gg/internal/language"
	"example.com/gg/internal/language/catalogue"
	"example.com/gg/internal/operation"
	"example.com/gg/internal/sandbox"
	"example.com/gg/internal/sdk"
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
	if takesInput != (len(sdk.MethodOf(row).Params()) > 0) {
		return fmt.Errorf("%s disagrees with the table on whether %s takes input", binding.FQN, row.ID)
	}
	return nil
}

// withGuest adds what the guest says that it binds.
func withGuest(findings gates.Findings, bound []string) gates.Findings {
	var whole gates.Problems
	for i, id := range bound {
		if _, known := operation.Find(id); !known || slices.Index(bound, id) != i {
			whole.Addf("the guest lists %s, which is unknown or repeated", id)
		}
	}
	findings["guest"] = whole.Err()
	for _, id := range operation.IDs() {
		if !slices.Contains(bound, id) {
			findings[id] = errors.Join(findings[id], fmt.Errorf("the guest does not bind %s", id))
		}
	}
	return findings
}

func boundBy(t *testing.T, arm *language.Registered) []string {
	bound, err := gates.Open(t, sandbox.Options{Language: arm}).BoundOperations(t.Context(), gates.Program(t, arm, "marker"))
	require.NoError(t, err)
	return bound
}

func TestEveryOperationIsBound(t *testing.T) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
		assert.NoError(t, gates.CapabilityExemptions.Review(arm.ID, withGuest(catalogueFindings(arm), boundBy(t, arm))))
	})
}

func TestAnUnregisteredCatalogue(t *testing.T) {
	if *unregistered == "" {
		t.Skip("no -catalogue was given")
	}
	assert.NoError(t, gates.Exemptions{}.Review("", catalogueFindings(gates.Wearing(t, gates.Read(t, *unregistered)))))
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

func TestTheGateCatchesAGuestThatDiffersFromTheTable(t *testing.T) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
		bound := boundBy(t, arm)
		lost := bound[0]
		bound[0] = strings.ToUpper(lost)
		findings := withGuest(catalogueFindings(arm), bound)
		assert.ErrorContains(t, findings[lost], "the guest does not bind")
		assert.ErrorContains(t, findings["guest"], bound[0])
	})
}
