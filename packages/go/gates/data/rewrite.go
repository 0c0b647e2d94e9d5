package main

import (
	"strings"

	"gg/files"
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
	for _, path := range must(files.Glob("*")) {
		read, err := files.ReadFile(path)
		if err == nil {
			_, err = files.WriteFile(path, strings.ReplaceAll(read.Contents, "old", "new"))
		}
		if err != nil {
			check(views.OpenText(path, err.Error()))
		}
	}
}
