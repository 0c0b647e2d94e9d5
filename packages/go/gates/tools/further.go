package main

import "lib/awkward"

func main() {
	first, err := awkward.Annotate(1)
	if err == nil {
		_, err = awkward.Annotate(2, awkward.AnnotateArguments{Note: &first.Note, Extra: map[string]any{"x-owner": first.Extra["owner"]}})
	}
	if err != nil {
		panic(err)
	}
}
