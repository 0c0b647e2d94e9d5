package main

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEachShapeInARealHeaderIsDescribed(t *testing.T) {
	header, err := os.ReadFile("guest.h")
	require.NoError(t, err)
	tables, err := wireTables(string(header), []string{"core", "taskList"})
	require.NoError(t, err)
	for _, want := range []string{
		`WIRE_ENUM, .*\{"in-progress", 0, NULL\}, \{"done", 0, NULL\}\}, 2`,
		`WIRE_VARIANT, .*\{"keep", 0, NULL\}, \{"set", offsetof\(\w+, val\.set\), &guest_string_t_wire\}`,
		`WIRE_RECORD, .*\{"default", offsetof\(\w+, default_\), &bool_wire\}, \{"longTitle", .*core_edit_t_wire\}, \{"after", `,
		`WIRE_OPTION, .*&guest_list_string_t_wire`,
		`f->ret = gg_sandbox_task_list_update_task\(&f->patch, &f->new_status\);`,
		`\{"taskList", "updateTask", .*&int32_t_wire\}\}`,
	} {
		assert.Regexp(t, want, tables)
	}
}

func TestATypeWithoutAFormFailsTheBuild(t *testing.T) {
	_, err := wireTables("// Imported Functions from `gg:sandbox/core`\nextern float gg_sandbox_core_ratio(void);", nil)
	assert.ErrorContains(t, err, "float has no JavaScript form")
}
