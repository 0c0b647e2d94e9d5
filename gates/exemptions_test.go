package gates_test

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/gg/gates"
	"example.com/gg/internal/registry"
)

func TestAnExemptionMustStillBeNeeded(t *testing.T) {
	cell := gates.Cell{Arm: "some", Check: "exit"}
	table := gates.Exemptions{cell: "lacks the status"}
	assert.NoError(t, table.Judge(cell, errors.New("the report lacks the status 3")))
	assert.ErrorContains(t, table.Judge(cell, nil), "delete its exemption")
	assert.ErrorContains(t, table.Judge(cell, errors.New("filed as sandbox_trap")), "fails another way")
	assert.Error(t, table.Judge(gates.Cell{Arm: "other", Check: "exit"}, errors.New("the report lacks the status 3")))
}

func TestAnExemptionMustNameACheck(t *testing.T) {
	table := gates.Exemptions{{Arm: "some", Check: "exit"}: "lacks the status"}
	assert.NoError(t, table.Review("some", gates.Findings{"exit": errors.New("it lacks the status"), "throw": nil}))
	assert.ErrorContains(t, table.Review("some", gates.Findings{"exit": nil}), "now passes")
	assert.ErrorContains(t, table.Review("some", gates.Findings{"throw": nil}), "has no check exit")
	assert.NoError(t, table.Review("other", gates.Findings{"throw": nil}))
}

func TestAnExemptionMustNameAnArmAndAProblem(t *testing.T) {
	for _, table := range gates.Tables {
		for cell, words := range table {
			_, err := registry.Lookup(cell.Arm)
			assert.NoError(t, err)
			assert.NotEmpty(t, words, cell)
		}
	}
}
