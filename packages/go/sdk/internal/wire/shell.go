package wire

import (
	_ "unsafe" // For go:linkname.

	"gg/core"
)

// holdResults keeps what the host allocates until freeResults.
//
//go:linkname holdResults runtime.ggHold
func holdResults()

// freeResults frees it, once no goroutine holds any.
//
//go:linkname freeResults runtime.ggRelease
func freeResults()

// idle returns how many nanoseconds it is until another goroutine can run, or -1 if none can.
//
//go:linkname idle runtime.ggIdle
func idle() int64

// setClassifier tells the guest's shell how to recognise a failed call in an uncaught panic.
//
//go:linkname setClassifier runtime.ggSetClassifier
func setClassifier(classify func(err error) (code uint8, ok bool))

func init() { setClassifier(classify) }

func classify(err error) (code uint8, ok bool) {
	if failure, ok := err.(*core.APIError); ok && failure != nil {
		for tag, name := range casesCoreErrorCode[:] {
			if name == string(failure.Code) {
				return uint8(tag), true
			}
		}
	}
	return 0, false
}
