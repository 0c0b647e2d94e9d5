package javascript

import "example.com/gg/internal/language/toolschema"

// manifest is what the SDK's tools.ts needs to check and send the calls of one server. It goes in the module as one
// string, which costs tsc and the engine less than code would.
type manifest struct {
	Server string           `json:"server"`
	Tools  []manifestTool   `json:"tools"`
	Types  map[string]shape `json:"types"`
}

type manifestTool struct {
	Name       string `json:"name"`
	Takes      shape  `json:"takes"`
	Structured bool   `json:"structured"`
}

// shape is a type. Its kinds are those of toolschema, less Nullable, and "null" and "named".
type shape struct {
	Kind    toolschema.Kind `json:"kind"`
	Of      *shape          `json:"of,omitzero"`
	Options []shape         `json:"options,omitzero"`
	Name    string          `json:"name,omitzero"`
	Members []string        `json:"members,omitzero"`
	// Fields are each a key, its shape, and whether it is required.
	Fields [][3]any `json:"fields,omitzero"`
	// Open says that a record may have other keys too.
	Open bool `json:"open,omitzero"`
}

func manifestOf(module *toolschema.Module) manifest {
	m := manifest{Server: module.Server, Types: map[string]shape{}}
	for _, tool := range module.Functions {
		takes := recordShape(tool.Parameters)
		if tool.Open {
			takes = shapeOf(tool.Parameters[0].Type)
		}
		m.Tools = append(m.Tools, manifestTool{tool.Wire, takes, tool.Result != nil})
	}
	for _, named := range module.Types {
		if named.Kind == toolschema.Record {
			m.Types[named.ID] = recordShape(named.Fields)
			continue
		}
		enum := shape{Kind: toolschema.Enum}
		for _, member := range named.Members {
			enum.Members = append(enum.Members, member.Wire)
		}
		m.Types[named.ID] = enum
	}
	return m
}

func recordShape(fields []*toolschema.Field) shape {
	record := shape{Kind: toolschema.Record, Fields: [][3]any{}, Open: toolschema.RestOf(fields) != nil}
	for _, field := range toolschema.Listed(fields) {
		record.Fields = append(record.Fields, [3]any{field.Wire, shapeOf(field.Type), field.Required})
	}
	return record
}

func shapeOf(t *toolschema.Type) shape {
	s := shape{Kind: t.Kind}
	switch t.Kind {
	case toolschema.List, toolschema.Map:
		s.Of = new(shapeOf(t.Elem))
	case toolschema.Nullable:
		s = shape{Kind: toolschema.Union, Options: []shape{shapeOf(t.Elem), {Kind: "null"}}}
	case toolschema.Union:
		for _, option := range t.Options {
			s.Options = append(s.Options, shapeOf(option))
		}
	case toolschema.Record, toolschema.Enum:
		s = shape{Kind: "named", Name: t.Named.ID}
	}
	return s
}
