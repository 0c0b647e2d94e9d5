package main

import "gg/files"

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
	must(files.WriteFile("notes/café.txt", "one\ntwo\nthree 🦀\n"))
	must(files.ReadFile("notes/café.txt"))
	must(files.ReadFile("notes/café.txt", files.ReadOptions{Offset: 2, Limit: 1}))
	check(files.EditFile("notes/café.txt", "two", "2"))
	must(files.ListDir("notes"))
	must(files.Tree())
	must(files.Tree(files.TreeOptions{Path: "notes", Depth: 3}))
	must(files.Search("one"))
	must(files.Search("t.*e", files.SearchOptions{Path: "notes", Limit: 7}))
}
