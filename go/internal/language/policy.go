package language

import (
	"os"
	"slices"

	"example.com/gg/internal/launch"
)

// systemPaths are what a compiler needs of the host: the loader and its libraries, and the size of a huge page.
var systemPaths = []string{
	"/etc/ld.so.cache", "/lib64", "/usr/lib64", "/lib/x86_64-linux-gnu", "/usr/lib/x86_64-linux-gnu",
	"/sys/kernel/mm/transparent_hugepage",
}

// policy holds a compiler to its toolchain and to w, so that a program cannot include a file of the host.
func (compiler Compiler) policy(w *Workspace) *launch.Policy {
	if w.Unconfined {
		return nil
	}
	return &launch.Policy{
		Read:  slices.Concat([]string{compiler.Path}, compiler.Trees, systemPaths),
		Write: []string{w.root, os.DevNull},
	}
}
