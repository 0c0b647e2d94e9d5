package main

import "gg/docs"

func must[T any](_ T, err error) {
	if err != nil {
		panic(err)
	}
}

func main() {
	must(docs.Search("edit"))
	must(docs.Search("", docs.Filters{Modules: []string{"shell"}}))
	must(docs.Search("read", docs.Filters{Modules: []string{"files", "views"}, Type: "Text", Kind: docs.Function, Offset: 1, Limit: 5}))
	must(docs.Close("tree"))
	must(docs.CloseAll())
}
