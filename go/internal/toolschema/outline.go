package toolschema

import (
	"slices"
	"strings"
)

// An object that lists properties and invites others is a Map, since a record would refuse or drop the others.
// What it lists is then told in the documentation.

const (
	// outlineDepth is how many objects deep an outline goes, and maxOutline how many bytes one type's may have.
	outlineDepth = 3
	maxOutline   = 400
)

// openObjects returns what is listed by the Maps in a type, outside any record.
func openObjects(t *Type) (open []*Named) {
	t.walk(func(t *Type) { open = append(open, t.listed...) })
	return open
}

// withKeys adds to a documentation text the keys of open objects, whose fields must have been filled in.
func (r *reader) withKeys(doc, subject string, open []*Named) string {
	var lines []string
	for i, object := range open {
		if i == 0 {
			lines = append(lines, subject+" has these keys, and may have others:")
		} else {
			lines = append(lines, "Or these:")
		}
		for _, field := range object.Fields {
			lines = append(lines, "- "+outlineField(field, outlineDepth)+". "+strings.Join(strings.Fields(r.notes[field]), " "))
		}
	}
	if lines == nil {
		return doc
	}
	return strings.TrimSpace(doc + "\n" + r.naming.doc(clip(strings.Join(lines, "\n"), 2*maxDoc)))
}

func outlineField(field *Field, depth int) string {
	if field.Required {
		return quote(field.Wire) + ": " + outline(field.Type, depth)
	}
	return quote(field.Wire) + "?: " + outline(field.Type, depth)
}

// outline spells a type without names, as those inside an open object are not declared.
func outline(t *Type, depth int) string {
	var parts []string
	objects := t.listed
	if t.Kind == Record {
		objects = []*Named{t.Named}
	}
	switch {
	case objects != nil && depth == 0:
		return "object"
	case objects != nil:
		for _, object := range objects {
			fields := ""
			for _, field := range object.Fields {
				if len(fields) <= maxOutline {
					fields += ", " + outlineField(field, depth-1)
				}
			}
			parts = append(parts, "{"+strings.TrimPrefix(fields, ", ")+"}")
		}
	case t.Kind == Union:
		for _, option := range t.Options {
			parts = append(parts, outline(option, depth))
		}
	case t.Kind == Nullable:
		parts = []string{outline(t.Elem, depth), "null"}
	case t.Elem != nil:
		parts = []string{string(t.Kind) + " of (" + outline(t.Elem, depth) + ")"}
	default:
		parts = []string{describe(t)}
	}
	return clip(strings.Join(slices.Compact(parts), " or "), maxOutline)
}
