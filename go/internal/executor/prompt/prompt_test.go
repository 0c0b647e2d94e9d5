package prompt

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/gg/internal/config"
	"example.com/gg/internal/operation"
	"example.com/gg/internal/registry"
)

// What the prompt says is held by gates/prompt_test.go, for every arm.

func TestAnUnknownVariableOrOperationFails(t *testing.T) {
	_, err := render("nothing_shown.tmpl", map[string]string{"Hidden": ""})
	assert.ErrorContains(t, err, `"Print"`)
	_, err = page{}.May("files.raed_file")
	assert.ErrorContains(t, err, `no operation "files.raed_file"`)
}

func BenchmarkSystem(b *testing.B) {
	facts := Facts{
		Arm: registry.All()[0], Profile: config.Default().Profile,
		Grants: operation.Grants{Capabilities: operation.Capabilities(), Role: operation.Standard},
	}
	for b.Loop() {
		if _, err := System(facts); err != nil {
			b.Fatal(err)
		}
	}
}
