package typescript

import (
	"example.com/gg/internal/arms/javascript"
	"example.com/gg/internal/language/toolschema"
)

func (arm) ToolNaming() toolschema.Naming { return javascript.ToolNaming() }

func (arm) PrintTools(module *toolschema.Module) (string, error) {
	return javascript.PrintTools(module, true)
}
