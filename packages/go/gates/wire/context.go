package main

import "gg/context"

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
	must(context.EvictFileView(""))
	must(context.EvictFileView("view.txt"))
	must(context.ArchiveThread(context.TurnSpan{From: 1, To: 3}, context.TurnSpan{From: 5, To: 8}))
	must(context.SearchArchive("error"))
	check(context.Compact("Half done."))
	check(context.Compact("Nearly done.", "a.txt", "b.txt"))
}
