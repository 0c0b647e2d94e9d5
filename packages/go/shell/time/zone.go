//go:build wasip1

// This file joins package time, and builder/overlay.go has Local ask it.

package time

import "unsafe"

// ggPeriod is the record `period` of the WIT's interface `system`.
type ggPeriod struct {
	start, end int64
	name       [8]byte
	offset     int32
	summer     bool
}

//go:wasmimport gg:sandbox/system period-at
//go:noescape
func ggPeriodAt(sec int64, result unsafe.Pointer)

// ggLast is replaced whole, so that goroutines can share it.
var ggLast *ggPeriod

func ggLookup(sec int64) (name string, offset int, start, end int64, isDST bool) {
	p := ggLast
	if p == nil || sec < p.start || sec >= p.end {
		p = new(ggPeriod)
		ggPeriodAt(sec, unsafe.Pointer(p))
		ggLast = p
	}
	length := 0
	for p.name[length] != 0 {
		length++
	}
	return unsafe.String(&p.name[0], length), int(p.offset), p.start, p.end, p.summer
}

// ggLookupName looks for an abbreviation in the seasons round a time.
func ggLookupName(wanted string, unix int64) (offset int, ok bool) {
	const season = 91 * secondsPerDay
	for _, shift := range [...]int64{0, season, -season, 2 * season, -2 * season} {
		if name, offset, _, _, _ := ggLookup(unix + shift); name == wanted {
			return offset, true
		}
	}
	return 0, false
}
