//go:build wasip1

package runtime

import _ "unsafe" // For go:linkname.

// ggIdle tells the SDK how long it may wait in the host, which stops every goroutine.
//
//go:linkname ggIdle
//go:nosplit
func ggIdle() int64 {
	pp := getg().m.p.ptr()
	if !runqempty(pp) || !sched.runq.empty() {
		return 0
	}
	if when := pp.timers.wakeTime(); when != 0 {
		return max(when-nanotime(), 0)
	}
	return -1
}
