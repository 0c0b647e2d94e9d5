package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func equal(want string, got ...any) {
	if fmt.Sprint(got...) != want {
		panic(fmt.Sprint(got...))
	}
}

func main() {
	mode := func(path string) fs.FileMode { return must(os.Lstat(path)).Mode() }
	must(0, errors.Join(os.MkdirAll("a/b", 0o750), os.WriteFile("a/run", nil, 0o777), os.WriteFile("a/run", nil, 0o600)))
	equal("drwxr-x--- -rwxr-xr-x", mode("a/b"), mode("a/run"))
	file := must(os.CreateTemp("", ""))
	equal("-rw-------", must(file.Stat()).Mode())
	must(0, file.Chmod(0o640))
	equal("-rw-r----- true false", mode(file.Name()), os.SameFile(must(file.Stat()), must(os.Stat(file.Name()))), os.SameFile(must(file.Stat()), must(os.Stat("a"))))
	root := must(os.OpenRoot("a"))
	must(0, errors.Join(root.Mkdir("c", 0o700), root.Chmod("run", 0o604)))
	equal("drwx------ -rw----r--", must(root.Stat("c")).Mode(), must(must(os.ReadDir("a"))[2].Info()).Mode())

	for i := range 1000 {
		must(0, os.WriteFile(fmt.Sprint("a/b/a rather long name ", i), nil, 0o666))
	}
	must(0, os.RemoveAll("a"))
	for _, absent := range []string{"a", "/etc", "/tmp2"} {
		_, err := os.Stat(absent)
		equal("true true", errors.Is(err, fs.ErrNotExist), errors.Is(os.WriteFile(absent+"/x", nil, 0o666), fs.ErrNotExist))
	}

	equal("2026-07-02 09:46:40 -0400 EDT", time.Unix(1783000000, 0))
	equal("1783000000", must(time.Parse("2006-01-02 15:04:05 MST", "2026-07-02 09:46:40 EDT")).Unix())
}
