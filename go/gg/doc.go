// Package gg runs whole programs, in any of its languages, as sandboxed WebAssembly.
//
//	sandbox, err := gg.NewSandbox(gg.Options{Language: "cpp", Workspace: "."})
//	defer sandbox.Close()
//	result, err := sandbox.Run(ctx, source)
//
// NewTool and Options.Libraries let programs call the host's own functions, and Run gives a task to a model.
//
// A program's own failure is part of its Result. An error is a *UsageError, a context's, ErrClosed or a fault of gg's.
// The toolchains are Bazel runfiles, so a binary that imports this package is built with Bazel: see docs/reference/embedding.md.
package gg

// UsageError is a request that gg refuses before anything runs.
type UsageError struct {
	Err error
}

func (e *UsageError) Error() string { return e.Err.Error() }
func (e *UsageError) Unwrap() error { return e.Err }
