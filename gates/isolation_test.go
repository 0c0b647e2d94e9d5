package gates_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/gg/gates"
	"example.com/gg/internal/language"
)

func TestPreparationsAreIsolated(t *testing.T) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) { assert.NoError(t, gates.Isolation(t, arm)) })
}

func TestModuleBuildsAreIsolated(t *testing.T) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) { assert.NoError(t, gates.ModuleIsolation(t, arm)) })
}
