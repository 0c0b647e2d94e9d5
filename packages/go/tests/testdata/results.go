// Every kind of argument and result crosses the wire whole.
package main

import (
	"fmt"
	"reflect"
	"strings"

	"gg/docs"
	"gg/files"
	"gg/session"
	"gg/shell"
	"gg/views"
)

func main() {
	same(must(files.WriteFile("a/é.txt", "one\ntwo 😀\nthree\n")), 19)
	same(files.EditFile("a/é.txt", "three", "3"), nil)
	same(must(files.ReadFile("a/é.txt", files.ReadOptions{Offset: 2, Limit: 1})),
		files.FileRead{Contents: "two 😀\n", FirstLine: 2, LastLine: 2, TotalLines: 3})
	same(must(files.ReadFile("a/é.txt", files.ReadOptions{Limit: 1<<32 + 1})).Contents, "one\ntwo 😀\n3\n")

	same(must(files.WriteFile("empty", "")), 0)
	same(must(files.ReadFile("empty")).Contents, "")
	same(must(files.ListDir(".")), []files.DirEntry{{Name: "a", Kind: files.Directory}, {Name: "empty", Kind: files.File}})
	same(must(files.Tree(files.TreeOptions{Path: "a"})), "é.txt")
	same(must(files.Search("^t", files.SearchOptions{Path: "a"})), []files.SearchMatch{{Path: "a/é.txt", Line: 2, Text: "two 😀"}})
	same(must(files.Search("absent")), nil)
	must(files.WriteFile("long", strings.Repeat("x", 300<<10)))
	same(len(must(files.ReadFile("long")).Contents), 300<<10)

	same(must(shell.Run(`printf '\211PNG\r\n\032\n' >dot.png; echo hi; exit 3`)), shell.RunResult{ExitCode: 3, Output: "hi\n", Stdout: "hi\n"})
	same(must(shell.Run("kill -9 $$")).ExitCode, -1)
	same(len(must(shell.Run("cat long")).Output), 300<<10)
	image := must(files.ReadFile("dot.png")).Image
	same([]any{image.MediaType, image.Bytes, image.Shown}, []any{"image/png", 8, false})

	page := must(docs.Search("", docs.Filters{Modules: []string{"shell"}, Kind: docs.Function, Limit: 1}))
	same(page, docs.Page{Total: 4, Hits: []docs.Hit{{
		Key: "shell.Run", Kind: docs.Function, Module: "shell", Name: "Run",
		Summary:   "Runs a command with bash in the workspace and waits for it to end.",
		Signature: "func shell.Run(command string, options ...shell.Options) (shell.RunResult, error)",
	}}})

	for _, name := range []string{"files", "gg/shell", "files.EditFile", "OpenText"} {
		same(views.OpenDocsView(name), nil)
	}

	same(must(views.OpenFile("a/é.txt", views.FileOptions{MaxLineChars: 2})).TotalLines, 3)
	same(must(views.Close("a/é.txt")), 1)
	same(views.OpenText("cut", "né"[:2]+"!"), nil)
	same(session.Finish("done"), nil)
}

func must[T any](value T, err error) T {
	same(err, nil)
	return value
}

func same[T any](got, want T) {
	if !reflect.DeepEqual(got, want) {
		panic(fmt.Sprintf("got %+v, want %+v", got, want))
	}
}
