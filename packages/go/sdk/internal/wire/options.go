package wire

import "gg/core"

// Options returns the options that a function was given, or their zero value.
func Options[T any](given []T) (options T) {
	if len(given) > 1 {
		panic("gg: a call takes one options value at most, but got " + itoa(len(given)) + "; put all the fields in one")
	}
	if len(given) == 1 {
		return given[0]
	}
	return options
}

// Given turns an argument into an option, which is absent for the zero value.
func Given[T comparable](value T) *T {
	var zero T
	if value == zero {
		return nil
	}
	return &value
}

// Or returns an option's value, or absent if it has none.
func Or[T any](option *T, absent T) T {
	if option == nil {
		return absent
	}
	return *option
}

// Each converts the items of a list.
func Each[From, To any](items []From, convert func(From) To) []To {
	if len(items) == 0 {
		return nil
	}
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// Edit converts a three-way edit.
func Edit(edit core.Edit) CoreEdit {
	if text, ok := edit.Text(); ok {
		return CoreEdit{Case: "set", Set: text}
	}
	if edit == core.Clear() {
		return CoreEdit{Case: "clear"}
	}
	return CoreEdit{Case: "keep"}
}
