package main

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/wit"
)

func TestTheDataMustAgreeWithTheWIT(t *testing.T) {
	parsed, err := wit.Read("../../wit/parsed.json")
	require.NoError(t, err)
	data, err := os.ReadFile("../../go/internal/operation/operations.yaml")
	require.NoError(t, err)
	source, err := table(data, parsed)
	require.NoError(t, err)
	assert.Contains(t, string(source), `Cases: []string{"pending", "in_progress", "done"}`)

	for _, c := range [][3]string{
		{"id: files.glob", "id: files.find", "files.find is not in the WIT"},
		{"id: files.glob", "id: files.tree", "listed twice"},
		{"    skip_ignored:", "    skip:", "the arguments of files.glob are [pattern path skip_ignored]"},
		{"[skip_ignored]", "[skip]", "the arguments of files.glob"},
		{"  brief:", "  summary:", "field summary not found"},
	} {
		_, err := table([]byte(strings.Replace(string(data), c[0], c[1], 1)), parsed)
		assert.ErrorContains(t, err, c[2])
	}
	allButLast, _, _ := strings.Cut(string(data), "- id: session.request_changes")
	_, err = table([]byte(allButLast), parsed)
	assert.ErrorContains(t, err, "the WIT also has [session.request_changes]")
}
