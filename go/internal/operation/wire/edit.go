package wire

// Edit is WIT's `edit`: what to do with an optional field.
type Edit struct {
	Variant
	Keep, Clear *Unit
	Set         *string
}

// Changes reports whether the edit does anything.
func (e Edit) Changes() bool { return e.Clear != nil || e.Set != nil }

// Apply returns the field's new value. A field that is cleared is empty.
func (e Edit) Apply(old string) string {
	switch {
	case e.Set != nil:
		return *e.Set
	case e.Clear != nil:
		return ""
	}
	return old
}
