// Package toolbox offers operations to a model as plain tools, for `reply: calls`, under which it writes no program.
// A tool's parameters come from the operation's Go method, and its words from its row.
package toolbox

import (
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"
	"regexp"
	"strconv"
	"strings"

	"example.com/gg/internal/language/toolschema"
	"example.com/gg/internal/model"
	"example.com/gg/internal/operation"
	"example.com/gg/internal/outside/tools"
	"example.com/gg/internal/sandbox"
	"example.com/gg/internal/text/excerpt"
	"example.com/gg/internal/text/nearest"
)

// The error types of a call.
const (
	UnknownTool  sandbox.ErrorType = "call_unknown_tool"
	BadArguments sandbox.ErrorType = "call_bad_arguments"
	APIError     sandbox.ErrorType = "call_api_error"
)

// Name is the name of an operation's tool.
func Name(id string) string { return strings.Replace(id, ".", "_", 1) }

// LeftOut lists the operations that serve only to write programs, to show what one has worked out, or to give one bytes.
func LeftOut() (ids []string) {
	for _, row := range operation.Table {
		if row.Control == "" {
			ids = append(ids, row.ID)
		}
	}
	return ids
}

// Toolbox is one agent's tools.
type Toolbox struct {
	// Offered are those that the agent is granted, in the table's order, and then the outside tools.
	Offered []model.Tool

	// byName also holds the operations that are not granted, whose calls the gate refuses and the record shows.
	byName map[string]tool
}

// tool is an operation with its parameters, or else an outside tool.
type tool struct {
	row          operation.Row
	parameters   []parameter
	server, name string
}

// New returns the tools for some grants and servers.
func New(grants operation.Grants, servers []*tools.Server) (*Toolbox, error) {
	b := &Toolbox{byName: map[string]tool{}}
	for _, row := range operation.Table {
		if row.Control == "" {
			continue
		}
		if err := b.addOperation(row, grants.Allows(row.ID)); err != nil {
			return nil, fmt.Errorf("making a tool of %s: %w", row.ID, err)
		}
	}
	for _, server := range servers {
		b.addServer(server)
	}
	return b, nil
}

func (b *Toolbox) addOperation(row operation.Row, granted bool) error {
	parameters := parametersOf(row)
	b.byName[Name(row.ID)] = tool{row: row, parameters: parameters}
	if !granted {
		return nil
	}
	schema, err := json.Marshal(objectSchema(parameters))
	b.Offered = append(b.Offered, model.Tool{Name: Name(row.ID), Description: row.Control, Parameters: schema})
	return err
}

// maxName leaves room for a number within the 64 characters that providers allow.
const maxName = 60

func (b *Toolbox) addServer(server *tools.Server) {
	unfit := regexp.MustCompile(`[^a-zA-Z0-9_-]`)
	for _, outside := range server.Tools {
		base := excerpt.Head(unfit.ReplaceAllString(server.Name+"_"+outside.Name, "_"), maxName)
		name := base
		for n := 2; b.byName[name].row.ID != ""; n++ {
			name = base + strconv.Itoa(n)
		}
		b.byName[name] = tool{row: operation.ToolCall, server: server.Name, name: outside.Name}
		description := cmp.Or(outside.Description, outside.Name)
		schema, rule := toolschema.Flatten(outside.InputSchema)
		if rule != "" {
			description += "\nThe arguments must also fit this schema: " + rule
		}
		b.Offered = append(b.Offered, model.Tool{Name: name, Description: description, Parameters: schema})
	}
}

// Names lists the tools on offer.
func (b *Toolbox) Names() (names []string) {
	for _, offered := range b.Offered {
		names = append(names, offered.Name)
	}
	return names
}

// Read turns a call into an operation and its arguments, or says what is wrong with it.
func (b *Toolbox) Read(call model.Call) (operation.Row, []reflect.Value, *sandbox.Failure) {
	t, known := b.byName[call.Name]
	if !known {
		text := fmt.Sprintf("Not run: there is no tool %.80q. The nearest is %s.", call.Name, nearest.Name(excerpt.Head(call.Name, 80), b.Names()))
		return t.row, nil, &sandbox.Failure{Type: UnknownTool, Text: text}
	}
	args, err := t.arguments(cmp.Or(strings.TrimSpace(call.Arguments), "{}"))
	if err != nil {
		return t.row, nil, &sandbox.Failure{Type: BadArguments, Text: "Not run: " + err.Error() + "."}
	}
	return t.row, args, nil
}

func (t tool) arguments(text string) ([]reflect.Value, error) {
	if len(text) > sandbox.MaxSource {
		return nil, fmt.Errorf("the arguments are %d bytes long, and the limit is %d", len(text), sandbox.MaxSource)
	}
	var value any
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		return nil, fmt.Errorf("the arguments are not JSON: %w", err)
	}
	object, ok := value.(map[string]any)
	switch {
	case !ok:
		return nil, mismatch("the arguments", "an object", value)
	case t.row.ID == operation.ToolCall.ID:
		return []reflect.Value{reflect.ValueOf(t.server), reflect.ValueOf(t.name), reflect.ValueOf(text)}, nil
	}
	return decodeObject(object, t.parameters, "")
}
