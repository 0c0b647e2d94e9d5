package main

import (
	"fmt"
	"os"
	"path/filepath"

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
	check(os.Chmod("run.sh", 0o755))
	secret, locked := must(os.Stat("secret")).Mode(), must(os.Stat("locked")).Mode()
	check(os.WriteFile("copy", must(os.ReadFile("secret")), secret))
	check(views.OpenText("writable", fmt.Sprint(secret&0o200 != 0, locked&0o200 != 0)))
	check(views.OpenText("found", fmt.Sprint(len(must(filepath.Glob("odd/*.txt"))))))
}
