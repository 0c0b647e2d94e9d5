package gates_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/diff"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/gates"
	"example.com/gg/internal/language"
	"example.com/gg/internal/operation"
	"example.com/gg/internal/operation/apierror"
	"example.com/gg/internal/sandbox"
	"example.com/gg/internal/sdk/skills"
)

// recorder keeps the calls that reach the host.
type recorder []gates.Call

func (r *recorder) Started() error { return nil }

func (r *recorder) Called(id string, args []any) error {
	arguments, err := json.Marshal(args)
	*r = append(*r, gates.Call{Operation: id, Arguments: string(arguments)})
	return err
}

func (r *recorder) Returned(_ string, failure *apierror.Error) error {
	if failure != nil {
		(*r)[len(*r)-1].Fails = string(failure.Code)
	}
	return nil
}

// transcript writes calls one to a line, in a form that does not depend on their JSON's layout.
func transcript(t *testing.T, calls []gates.Call) string {
	var lines strings.Builder
	for _, call := range calls {
		var arguments []any
		require.NoError(t, json.Unmarshal([]byte(call.Arguments), &arguments))
		for _, argument := range arguments {
			if variant, ok := argument.(map[string]any); ok {
				maps.DeleteFunc(variant, func(_ string, payload any) bool { return payload == nil })
			}
		}
		plain, err := json.Marshal(arguments)
		require.NoError(t, err)
		fmt.Fprintln(&lines, call.Operation, string(plain), call.Fails)
	}
	return lines.String()
}

func wire(t *testing.T, arm *language.Registered, module string) error {
	var calls recorder
	options := sandbox.Options{Language: arm, Observer: &calls, Grants: operation.Grants{HasExit: true}}
	if module == "board" {
		options.Workspace = gates.Repository(t)
	}
	agent := gates.Agent(t, options, skills.Skill{Name: "review", Body: "Read it twice."})
	outcome, err := agent.Box.Run(t.Context(), gates.Program(t, arm, "wire/"+module))
	require.NoError(t, err)
	if outcome.Failure != nil {
		return fmt.Errorf("the program failed: %s", outcome.Failure.Text)
	}
	want := slices.DeleteFunc(slices.Clone(gates.Calls[module]), func(call gates.Call) bool {
		_, unbound := gates.CapabilityExemptions[gates.Cell{Arm: arm.ID, Check: call.Operation}]
		return unbound
	})
	if want, got := transcript(t, want), transcript(t, calls); got != want {
		return fmt.Errorf("the host saw other calls:\n%s", diff.Diff("listed", []byte(want), "seen", []byte(got)))
	}
	return nil
}

func everyRowIsDriven(table []operation.Row) error {
	var problems gates.Problems
	for _, row := range table {
		if !slices.ContainsFunc(gates.Calls[row.Module()], func(call gates.Call) bool { return call.Operation == row.ID }) {
			problems.Addf("no program calls %s", row.ID)
		}
	}
	return problems.Err()
}

func TestEveryCallReachesTheHost(t *testing.T) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
		for module := range gates.Calls {
			t.Run(module, func(t *testing.T) { assert.NoError(t, wire(t, arm, module)) })
		}
	})
}

func TestEveryOperationIsCalled(t *testing.T) { assert.NoError(t, everyRowIsDriven(operation.Table)) }

func TestTheGateCatchesAnOperationThatNoProgramCalls(t *testing.T) {
	table := append(slices.Clone(operation.Table), operation.Row{ID: "files.invented"})
	assert.EqualError(t, everyRowIsDriven(table), "no program calls files.invented")
}

func TestTheGateCatchesAChangedArgument(t *testing.T) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
		rounding := gates.WithSource(arm, strings.NewReplacer("20.5", "20.0").Replace)
		assert.ErrorContains(t, wire(t, rounding, "shell"), `+shell.shell ["exit 3",20,null]`)
	})
}
