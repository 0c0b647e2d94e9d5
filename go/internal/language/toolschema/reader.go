package toolschema

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
)

// The limits on one schema. What lies beyond them is a JSON value.
const (
	maxSteps   = 20_000 // subschemas read, counting each use of a reference
	maxRecords = 500
	maxDepth   = 24 // lists, maps, alternatives and references within one field
	maxMembers = 1000
)

// reader finds the types of one schema. It leaves in the ID of each Named only a suggestion.
type reader struct {
	document
	warn func(path, problem string)

	steps int
	named map[*node]*Named
	// pending fills in records. Doing that later lets a record use itself.
	pending            []func()
	records            int
	reading, gathering map[*node]bool
}

// place is where a schema is used.
type place struct {
	// path is for warnings, and name for a type that is declared here.
	path, name string
	depth      int
}

func (p place) field(name string) place {
	return place{path: clip(p.path+"."+name, 200), name: Snake.Spell(p.name+" "+name, "type")}
}

func (p place) within(word string) place {
	p.name += " " + word
	return p
}

func newReader(root *node, warn func(path, problem string)) *reader {
	return &reader{
		document: newDocument(root), warn: warn,
		named: map[*node]*Named{}, reading: map[*node]bool{}, gathering: map[*node]bool{},
	}
}

// finish fills in every record that has been met.
func (r *reader) finish() {
	for i := 0; i < len(r.pending); i++ {
		r.pending[i]()
	}
}

// spend counts the work of reading one schema, and says whether it is within the limit.
func (r *reader) spend(schema *node, at place) bool {
	if r.steps > maxSteps {
		return false
	}
	r.steps += 1 + (schema.get("properties").size()+schema.get("required").size()+schema.get("enum").size())/10
	if r.steps > maxSteps {
		r.warn(at.path, "is where the schema grows too large, so the rest is JSON values")
	}
	return r.steps <= maxSteps
}

func (r *reader) untyped(at place, why string) *Type {
	r.warn(at.path, why+", so it is a JSON value")
	return &Type{Kind: JSON}
}

// fill gives fields their types and documentation.
func (r *reader) fill(fields []*Field, o *object, at place) {
	for _, field := range Listed(fields) {
		schema, at := o.properties.get(field.Wire), at.field(field.Wire)
		field.Type = r.read(schema, at)
		notes := []string{clip(r.description(schema), maxDoc)}
		if value := schema.get("default"); value != nil && !value.is(nil) {
			notes = append(notes, "Default: "+clip(value.String(), 200)+".")
		}
		field.DefaultsToNull = schema.get("default") != nil && schema.get("default").is(nil)
		field.Doc = doc(strings.Join(notes, "\n"))
	}
}

// description is a schema's own, or else that of the schema that it refers to.
func (r *reader) description(schema *node) string {
	text := schema.get("description").text()
	if reference := schema.get("$ref"); text == "" && reference != nil {
		target, _ := r.resolve(reference)
		text = target.get("description").text()
	}
	return strings.TrimSpace(text)
}

// read returns a new Type for each use of a schema.
func (r *reader) read(schema *node, at place) *Type {
	if t := r.readOrNull(schema, at); t.Kind != null {
		return t
	}
	return &Type{Kind: JSON}
}

func (r *reader) readOrNull(schema *node, at place) *Type {
	switch at.depth++; {
	case schema == nil, schema.is(true), !r.spend(schema, at):
		return &Type{Kind: JSON}
	case !schema.isObject():
		return r.untyped(at, "has no usable schema")
	case r.reading[schema]:
		return r.untyped(at, "holds itself other than in an object's property")
	case at.depth > maxDepth:
		return r.untyped(at, "is nested too deeply")
	}
	r.reading[schema] = true
	defer delete(r.reading, schema)
	t := r.shape(schema, at)
	if schema.get("nullable").is(true) {
		return nullable(t)
	}
	return t
}

func (r *reader) shape(schema *node, at place) *Type {
	ownProperties := schema.get("properties") != nil
	if reference := schema.get("$ref"); reference != nil && !ownProperties {
		target, name := r.resolve(reference)
		if target == nil {
			return r.untyped(at, "refers to "+clip(reference.String(), 200)+", which is not in the schema")
		}
		at.name = cmp.Or(name, at.name)
		return r.readOrNull(target, at)
	}
	if value := schema.get("const"); value != nil {
		return r.values(schema, []*node{value}, at)
	}
	if values := schema.get("enum").list(); len(values) > 0 {
		return r.values(schema, values, at)
	}

	var options []*Type
	if !ownProperties {
		for _, alternative := range alternatives(schema) {
			options = append(options, r.readOrNull(alternative, at))
		}
		// Alternatives that only constrain a value say less than the type beside them.
		if t := r.union(schema, options, at); t.Kind != JSON || len(options) > 0 && schema.get("type") == nil {
			return t
		}
		parts := schema.get("allOf").list()
		if len(parts) > 1 && len(r.object(schema, at).properties.keys) > 0 {
			return r.record(schema, at)
		}
		for _, part := range parts {
			if t := r.readOrNull(part, at); t.Kind != JSON {
				return t
			}
		}
	}

	options = nil
	for _, name := range typeNames(schema) {
		options = append(options, r.ofType(name, schema, at))
	}
	return r.union(schema, options, at)
}

// typeNames are the types that a schema states, or else the one that its keywords imply.
func typeNames(schema *node) []string {
	var names []string
	switch stated := schema.get("type"); {
	case stated.isArray():
		for _, name := range stated.items {
			names = append(names, name.text())
		}
	case stated != nil:
		return []string{stated.text()}
	case cmp.Or(schema.get("properties"), schema.get("additionalProperties")) != nil:
		return []string{"object"}
	case cmp.Or(schema.get("items"), schema.get("prefixItems")) != nil:
		return []string{"array"}
	}
	return names
}

func (r *reader) ofType(name string, schema *node, at place) *Type {
	switch kind := Kind(name); kind {
	case String, Integer, Number, Boolean, null:
		return &Type{Kind: kind}
	case "array":
		// A tuple is a list of whatever any of its places holds.
		items := slices.Concat(schema.get("prefixItems").list(), schema.get("items").list())
		if each := schema.get("items"); each != nil && !each.isArray() && !each.is(false) {
			items = append(items, each)
		}
		return &Type{Kind: List, Elem: r.read(combined("anyOf", items...), at.within("item"))}
	case "object":
		return r.record(schema, at)
	}
	return r.untyped(at, "has the unknown type "+Quote(clip(name, 200)))
}

// record returns a Record, or a Map for an object that lists no properties.
func (r *reader) record(schema *node, at place) *Type {
	if named := r.named[schema]; named != nil {
		return &Type{Kind: named.Kind, Named: named}
	}
	o := r.object(schema, at)
	fields := o.fields()
	switch {
	case o.unreadable:
		return r.untyped(at, "has properties that cannot be read")
	case len(o.properties.keys) == 0 || len(fields) == 0:
		return &Type{Kind: Map, Elem: r.read(o.further, at.within("value"))}
	case r.records == maxRecords:
		return r.untyped(at, "is one object too many")
	}
	r.records++
	r.pending = append(r.pending, func() { r.fill(fields, o, at) })
	return r.declare(schema, &Named{Kind: Record, Fields: fields}, at)
}

func (r *reader) declare(schema *node, named *Named, at place) *Type {
	named.ID, named.Doc = at.name, doc(clip(r.description(schema), maxDoc))
	r.named[schema] = named
	return &Type{Kind: named.Kind, Named: named}
}

// values returns the type of a list of constants. Only strings make an Enum.
func (r *reader) values(schema *node, values []*node, at place) *Type {
	var options []*Type
	texts := &Named{Kind: Enum}
	for _, value := range values {
		kind := JSON
		switch token := value.token.(type) {
		case string:
			texts.Members = append(texts.Members, Name{Wire: token})
			continue
		case json.Number:
			if kind = Integer; strings.ContainsAny(token.String(), ".eE") {
				kind = Number
			}
		case bool:
			kind = Boolean
		case nil:
			kind = null
		}
		options = append(options, &Type{Kind: kind})
	}
	if texts.Members != nil {
		options = append(options, r.enum(schema, []*Named{texts}, at))
	}
	return r.union(schema, options, at)
}

// enum returns one Enum with the members of all.
func (r *reader) enum(schema *node, all []*Named, at place) *Type {
	if named := r.named[schema]; named != nil && named.Kind == Enum {
		return &Type{Kind: Enum, Named: named}
	}
	named, seen := &Named{Kind: Enum}, map[Name]bool{}
	for _, enum := range all {
		for _, member := range enum.Members {
			if !seen[member] {
				seen[member], named.Members = true, append(named.Members, member)
			}
		}
	}
	if len(named.Members) > maxMembers {
		r.warn(at.path, "has too many values to list, so it is a string")
		return &Type{Kind: String}
	}
	return r.declare(schema, named, at)
}
