package tests

import (
	"context"
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/language"
	"example.com/gg/internal/language/toolschema"
	"example.com/gg/internal/operation"
	"example.com/gg/internal/outside/tools"
	"example.com/gg/internal/sandbox"
)

// loadMirror loads a server whose one tool returns its arguments, and returns the module's exports by name.
func (a *agent) loadMirror() map[string]language.Export {
	server := &tools.Server{
		Name:  "mirror",
		Tools: []toolschema.Tool{{Name: "send", Description: "Sends a @file.", InputSchema: json.RawMessage(read(a.T, "testdata/library.json"))}},
		Call: func(_ context.Context, _ string, arguments json.RawMessage) (tools.Reply, error) {
			return tools.Reply{Structured: arguments}, nil
		},
	}
	a.box.Bind(operation.ToolFunc(tools.Caller([]*tools.Server{server})))
	arm := a.box.Language()
	printer := arm.Arm.(language.ToolPrinter)
	source, err := printer.PrintTools(toolschema.Build(server.Name, "", server.Tools, printer.ToolNaming()))
	require.NoError(a, err)
	require.Nil(a, a.try(server.Name, arm.Modules.Extensions[0], source))
	exports := map[string]language.Export{}
	for _, export := range a.loaded[0].Exports {
		exports[export.Name] = export
	}
	return exports
}

func TestAToolsArgumentsAreChecked(t *testing.T) {
	onArm(t, "javascript", func(a *agent) {
		a.loadMirror()
		outcome, err := a.box.RunJob(a.Context(), sandbox.Job{Source: a.save(read(a.T, "testdata/library.js")), Modules: a.loaded})
		require.NoError(a, err)
		assert.Nil(a, outcome.Failure)
	})
}

func TestAToolsTypesAreDocumented(t *testing.T) {
	onBothArms(t, func(a *agent) {
		exports := a.loadMirror()
		assert.Contains(a, exports["send"].Comment, "Sends a")
		assert.Contains(a, exports["send"].ParameterTypes, "Link")
		assert.Equal(a, []string{"ToolResult"}, exports["send"].ReturnTypes)
		assert.Equal(a, language.ExportType, exports["Link"].Kind)
		assert.Equal(a, "A chain.", exports["Link"].Comment)
		assert.Contains(a, exports["Link"].Declaration, "next?: Link | null")
	})
}
