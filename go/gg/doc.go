// Package gg runs whole programs, in any of its languages, as sandboxed WebAssembly.
//
//	sandbox, err := gg.NewSandbox(gg.Options{Language: "cpp", Workspace: "."})
//	defer sandbox.Close()
//	result, err := sandbox.Run(ctx, source)
//
// A program's own failure is part of its Result. An error is either a *UsageError or a fault of gg's.
// The toolchains are Bazel runfiles, so a binary that imports this package is built with Bazel.
package gg

// UsageError is a request that gg refuses before anything runs.
type UsageError struct {
	Err error
}

func (e *UsageError) Error() string { return e.Err.Error() }
func (e *UsageError) Unwrap() error { return e.Err }
