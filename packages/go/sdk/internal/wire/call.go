// Package wire carries calls across the membrane. Its exported functions for the WIT's are generated, in bindings.go.
//
// An option is a pointer, an enum is its case's name, and a variant is a struct whose Case names the field that counts.
package wire

import (
	"runtime"
	"unsafe"

	"gg/core"
)

// call is one call of the host.
type call struct {
	operation string
	err       error
	// lent is the memory that the arguments point to, by addresses that the collector cannot see.
	lent []unsafe.Pointer
}

// alloc returns zeroed memory that lasts until the host has answered.
func (c *call) alloc(size int) unsafe.Pointer {
	p := unsafe.Pointer(unsafe.SliceData(make([]uint64, size/8+1)))
	c.lent = append(c.lent, p)
	return p
}

// begin returns where the host is to put the result.
func (c *call) begin(size int) unsafe.Pointer {
	holdResults()
	return c.alloc(size)
}

// end lets go of the arguments and of the result, which has been copied.
func (c *call) end() {
	runtime.KeepAlive(c.lent)
	freeResults()
}

func (c *call) fail(e CoreAPIError) {
	c.err = &core.APIError{Code: core.ErrorCode(e.Code), Operation: e.Operation, Message: e.Message}
}

// reject fails the call before it reaches the host. The first reason stands.
func (c *call) reject(message string) {
	if c.err == nil {
		c.err = &core.APIError{Code: core.InvalidArgument, Operation: c.operation, Message: message}
	}
}

// itoa stands in for strconv, whose tables every program would otherwise carry.
func itoa(n int) string {
	sign, rest := "", uint(n)
	if n < 0 {
		sign, rest = "-", -rest
	}
	var digits [20]byte
	for i := len(digits) - 1; ; i-- {
		digits[i] = '0' + byte(rest%10)
		if rest /= 10; rest == 0 {
			return sign + string(digits[i:])
		}
	}
}
