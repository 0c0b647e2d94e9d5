package toolschema

import "slices"

// object is what a schema says of an object's properties, once its references and combinations are followed.
type object struct {
	properties node
	required   []string
	// further is the schema of the properties that are not listed, if any are invited.
	further *node
	// unreadable says that some part could not be followed, so that there may be other properties.
	unreadable bool
}

// object gathers a schema's properties. Those of its alternatives are all offered, and required only if each requires them.
func (r *reader) object(schema *node, at place) *object {
	o := &object{}
	if schema.is(true) {
		return o
	}
	if !schema.isObject() || r.gathering[schema] || !r.spend(schema, at) {
		o.unreadable = true
		return o
	}
	r.gathering[schema] = true
	defer delete(r.gathering, schema)

	if properties := schema.get("properties"); properties.isObject() {
		o.add("allOf", &object{properties: *properties})
	} else if properties != nil && !properties.is(nil) {
		o.unreadable = true
	}
	for _, name := range schema.get("required").list() {
		if name, ok := name.token.(string); ok {
			o.required = append(o.required, name)
		}
	}
	if further := schema.get("additionalProperties"); further.isObject() || further.is(true) {
		o.further = further
	} else if rest := schema.get("unevaluatedProperties"); further == nil && (rest.isObject() || rest.is(true)) {
		o.further = rest
	} else if schema.get("patternProperties") != nil {
		o.further = &node{token: true}
	}

	parts := schema.get("allOf").list()
	if reference := schema.get("$ref"); reference != nil {
		target, _ := r.resolve(reference)
		parts = append([]*node{target}, parts...)
	}
	for _, schema := range parts {
		part := r.object(schema, at)
		o.add("allOf", part)
		o.required = append(o.required, part.required...)
	}
	either := &object{}
	for i, schema := range alternatives(schema) {
		alternative := r.object(schema, at)
		either.add("anyOf", alternative)
		if i == 0 {
			either.required = alternative.required
		}
		required := set(alternative.required)
		either.required = slices.DeleteFunc(either.required, func(name string) bool { return !required[name] })
	}
	o.add("allOf", either)
	o.required = append(o.required, either.required...)
	return o
}

// add takes in another's properties. One that both have is combined by the keyword.
func (o *object) add(keyword string, other *object) {
	for _, name := range other.properties.keys {
		schema := other.properties.get(name)
		if known := o.properties.get(name); known != nil && known != schema {
			schema = combined(keyword, known, schema)
		}
		o.properties.set(name, schema)
	}
	if o.further == nil {
		o.further = other.further
	}
	o.unreadable = o.unreadable || other.unreadable
}

// fields lists the properties, without their types. The required come first, in the order of the list that requires
// them, which survives a server or client that sorts keys.
func (o *object) fields() []*Field {
	var fields []*Field
	seen := map[string]bool{}
	for i, name := range slices.Concat(o.required, o.properties.keys) {
		if !seen[name] && !o.properties.get(name).is(false) {
			fields = append(fields, &Field{Name: Name{Wire: name}, Required: i < len(o.required)})
		}
		seen[name] = true
	}
	if len(fields) > 0 && o.further != nil {
		fields = append(fields, &Field{Rest: true, Type: &Type{Kind: Map, Elem: &Type{Kind: JSON}}, Doc: "Any further properties, by name."})
	}
	return fields
}

func alternatives(schema *node) []*node {
	return slices.Concat(schema.get("anyOf").list(), schema.get("oneOf").list())
}
