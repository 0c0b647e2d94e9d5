package wire

import (
	"unicode/utf8"
	"unsafe"
)

// span is a string or a list as the host sees it.
type span struct{ address, length uint32 }

func loadBool(p unsafe.Pointer) bool   { return *(*uint8)(p) != 0 }
func loadU32(p unsafe.Pointer) int     { return int(*(*uint32)(p)) }
func loadS32(p unsafe.Pointer) int     { return int(*(*int32)(p)) }
func loadU64(p unsafe.Pointer) int     { return *(*int)(p) }
func loadF64(p unsafe.Pointer) float64 { return *(*float64)(p) }

func loadSpan(p unsafe.Pointer) (items unsafe.Pointer, n int) {
	s := (*span)(p)
	return unsafe.Add(nil, s.address), int(s.length)
}

func loadString(p unsafe.Pointer) string {
	bytes, n := loadSpan(p)
	return string(unsafe.Slice((*byte)(bytes), n))
}

func (c *call) storeBool(_ string, p unsafe.Pointer, v bool)   { *(*bool)(p) = v }
func (c *call) storeF64(_ string, p unsafe.Pointer, v float64) { *(*float64)(p) = v }

// storeU32 stores a count. One that is too large means "as many as there are", and so does the largest that fits.
func (c *call) storeU32(name string, p unsafe.Pointer, v int) {
	*(*uint32)(p) = uint32(min(c.count(name, v), 1<<32-1))
}

func (c *call) storeU64(name string, p unsafe.Pointer, v int) { *(*uint64)(p) = c.count(name, v) }

func (c *call) count(name string, v int) uint64 {
	if v < 0 {
		c.reject(name + " must not be negative, but is " + itoa(v))
	}
	return uint64(v)
}

func (c *call) storeSpan(p, items unsafe.Pointer, n int) {
	c.lent = append(c.lent, items)
	*(*span)(p) = span{uint32(uintptr(items)), uint32(n)}
}

func (c *call) storeString(name string, p unsafe.Pointer, v string) {
	if offset := firstInvalid(v); offset >= 0 {
		c.reject(name + " must be UTF-8, but is not at byte offset " + itoa(offset))
	}
	c.storeSpan(p, unsafe.Pointer(unsafe.StringData(v)), len(v))
}

// storeCase stores the tag of an enum or a variant.
func (c *call) storeCase(name string, p unsafe.Pointer, v string, cases []string) {
	for tag, known := range cases {
		if v == known {
			*(*uint8)(p) = uint8(tag)
			return
		}
	}
	message := name + ` is "` + v + `", but must be one of`
	for _, known := range cases {
		message += ` "` + known + `",`
	}
	c.reject(message[:len(message)-1])
}

// firstInvalid returns the offset of the first byte that is not UTF-8, or -1.
func firstInvalid(text string) int {
	for i, r := range text {
		if r == utf8.RuneError && text[i:min(i+3, len(text))] != "\uFFFD" {
			return i
		}
	}
	return -1
}

// Mend replaces each byte that is not UTF-8 with U+FFFD.
func Mend(text string) string {
	if firstInvalid(text) < 0 {
		return text
	}
	return string([]rune(text))
}
