package toolschema

import "slices"

// null is the kind of a schema that allows only null. No Module holds it.
const null Kind = "null"

func nullable(t *Type) *Type {
	if t.Kind == JSON || t.Kind == Nullable || t.Kind == null {
		return t
	}
	return &Type{Kind: Nullable, Elem: t}
}

// union returns the simplest type that holds each of a schema's options. Without any, that is JSON.
func (r *reader) union(schema *node, options []*Type, at place) *Type {
	var kept []*Type
	var enums []*Named
	kinds := map[Kind]bool{}
	var add func(...*Type)
	add = func(options ...*Type) {
		for _, t := range options {
			kinds[t.Kind] = true
			switch {
			case t.Kind == Nullable:
				add(t.Elem, &Type{Kind: null})
			case t.Kind == Union:
				add(t.Options...)
			case t.Kind == Enum:
				enums = append(enums, t.Named)
			case t.Kind != null && !slices.ContainsFunc(kept, t.equal):
				kept = append(kept, t)
			}
		}
	}
	add(options...)
	if len(options) == 0 || kinds[JSON] {
		return &Type{Kind: JSON}
	}
	kept = slices.DeleteFunc(kept, func(t *Type) bool { return t.Kind == Integer && kinds[Number] })
	switch {
	case kinds[String]:
	case len(enums) == 1:
		kept = append(kept, &Type{Kind: Enum, Named: enums[0]})
	case len(enums) > 1:
		kept = append(kept, r.enum(schema, enums, at))
	}

	t := &Type{Kind: Union, Options: kept}
	switch len(kept) {
	case 0:
		t = &Type{Kind: null}
	case 1:
		t = kept[0]
	}
	if kinds[null] {
		return nullable(t)
	}
	return t
}

func (t *Type) equal(other *Type) bool {
	if t == nil || other == nil {
		return t == other
	}
	return t.Kind == other.Kind && t.Named == other.Named && t.Elem.equal(other.Elem) &&
		slices.EqualFunc(t.Options, other.Options, (*Type).equal)
}
