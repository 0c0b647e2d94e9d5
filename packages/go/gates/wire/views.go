package main

import (
	"gg/files"
	"gg/views"
)

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](_ T, err error) {
	if err != nil {
		panic(err)
	}
}

func main() {
	must(files.WriteFile("view.txt", "one\ntwo\nthree\n"))
	must(views.OpenFile("view.txt"))
	must(views.OpenFile("view.txt", views.FileOptions{Offset: 2, Limit: 1, MaxLineChars: 80}))
	check(views.OpenText("total", "12 €"))
	check(views.OpenDocsView("files.tree"))
	must(views.Close("total"))
}
