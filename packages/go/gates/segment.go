package main

import (
	"runtime"
	"strings"

	"gg/files"
)

func main() {
	go func() { select {} }()
	if _, err := files.Tree(); err != nil || runtime.GOMAXPROCS(0) != 1 || !strings.HasPrefix(runtime.Version(), "go1.26") {
		panic("the segment is wrong")
	}
}
