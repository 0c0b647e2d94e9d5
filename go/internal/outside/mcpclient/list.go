package mcpclient

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/gg/internal/language/toolschema"
	"example.com/gg/internal/text/exact"
)

// maxTools bounds a server's list, and so the number of its pages.
const maxTools = 10_000

// listError is a fault in a list of tools rather than in the connection.
type listError string

func (e listError) Error() string { return string(e) }

// listTools reads every page, and keeps the tools that the entry asks for. It adds to readOnly those that are so marked.
func listTools(ctx context.Context, session *mcp.ClientSession, e *entry, readOnly map[string]bool) (kept []toolschema.Tool, warnings []string, _ error) {
	if offers := session.InitializeResult().Capabilities; offers == nil || offers.Tools == nil {
		return nil, []string{fmt.Sprintf("the server %q offers no tools", e.name)}, nil
	}
	names, cursors := map[string]bool{}, map[string]bool{}
	for cursor := ""; cursor != "" || len(cursors) == 0; {
		if cursors[cursor] || max(len(cursors), len(names)) > maxTools {
			return nil, nil, listError(fmt.Sprintf("its list of tools goes round in a circle, or has more than %d", maxTools))
		}
		cursors[cursor] = true
		asking, written := overhear(ctx)
		page, err := session.ListTools(asking, &mcp.ListToolsParams{Cursor: cursor})
		if err != nil {
			return nil, nil, err
		}
		schemas, err := schemasOf(written.last())
		if err != nil {
			return nil, nil, listError("its list of tools cannot be read: " + err.Error())
		}
		for _, tool := range page.Tools {
			if tool == nil || names[tool.Name] {
				continue
			}
			if names[tool.Name] = true; e.keeps(tool.Name) {
				kept = append(kept, describe(tool, schemas[tool.Name]))
				readOnly[tool.Name] = tool.Annotations != nil && tool.Annotations.ReadOnlyHint
			}
		}
		cursor = page.NextCursor
	}
	for _, name := range slices.Concat(e.IncludeTools, e.ExcludeTools) {
		if !names[name] {
			warnings = append(warnings, fmt.Sprintf("the server %q has no tool %q to include or exclude", e.name, name))
		}
	}
	return kept, warnings, nil
}

// toolSchemas are decoded, so that their properties, and with them a function's parameters, come in the order of their names.
type toolSchemas struct {
	Name                      string
	InputSchema, OutputSchema any
}

// schemasOf reads a page of tools. Of two with one name, the first stands.
func schemasOf(written json.RawMessage) (map[string]toolSchemas, error) {
	var page struct{ Tools []toolSchemas }
	err := exact.Unmarshal(written, &page)
	byName := map[string]toolSchemas{}
	for _, tool := range slices.Backward(page.Tools) {
		byName[tool.Name] = tool
	}
	return byName, err
}

func describe(tool *mcp.Tool, schemas toolSchemas) toolschema.Tool {
	described := toolschema.Tool{Name: tool.Name, Description: tool.Description, InputSchema: encode(schemas.InputSchema)}
	if described.Description == "" {
		described.Description = tool.Title
	}
	if schemas.OutputSchema != nil {
		described.OutputSchema = encode(schemas.OutputSchema)
	}
	return described
}

func encode(schema any) json.RawMessage {
	encoded, _ := json.Marshal(schema) // it was decoded from JSON
	return encoded
}
