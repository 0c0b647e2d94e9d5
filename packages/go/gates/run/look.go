package main

import (
	"gg/docs"
	"gg/shell"
	"gg/views"
)

func main() {
	docs.Search("edit")
	views.OpenDocsView("files.edit_file")
	test, err := shell.Run("sh test.sh")
	if err != nil {
		panic(err)
	}
	views.OpenText("test", test.Output)
}
