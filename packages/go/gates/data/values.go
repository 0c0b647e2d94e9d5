package main

import (
	"fmt"
	"strings"

	"gg/files"
	"gg/shell"
	"gg/views"
)

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func main() {
	matches, limited := must(files.Search("hit")), must(files.Search("hit", files.SearchOptions{Limit: 1000}))
	counted := strings.Count(must(shell.Run("seq 1 10000")).Output, "\n")
	upper := must(shell.Run("tr a-z A-Z; printf e >&2", shell.Options{Stdin: "abc"}))
	must(files.WriteBytes("out.bin", must(files.ReadBytes("in.bin"))))
	stat := must(files.Stat("link"))
	check(views.OpenText("search", fmt.Sprint(len(matches), len(limited), len(matches[0].Text))))
	check(views.OpenText("shell", fmt.Sprintf("%d %s %s", counted, upper.Stdout, upper.Stderr)))
	check(views.OpenText("stat", fmt.Sprintf("%d %o %.1f %s", stat.Size, stat.Mode, stat.Modified, stat.LinkTarget)))
}
