package system

import (
	"encoding/binary"
	"math"
	"os"
	"strings"
	"time"
)

// Period is the WIT record of that name.
type Period struct {
	Start, End int64
	Name       uint64
	Offset     int32
	Summer     bool
}

// PeriodAt returns the local time zone at a moment.
func (s *System) PeriodAt(seconds int64) Period {
	if s.zone == nil {
		s.zone = localZone()
	}
	moment := time.Unix(seconds, 0).In(s.zone)
	abbreviation, offset := moment.Zone()
	var name [8]byte
	copy(name[:len(name)-1], abbreviation)
	p := Period{math.MinInt64, math.MaxInt64, binary.LittleEndian.Uint64(name[:]), int32(offset), moment.IsDST()}
	start, end := moment.ZoneBounds()
	if !start.IsZero() {
		p.Start = start.Unix()
	}
	if !end.IsZero() {
		// Go ends a leap year's last period a day early.
		p.End = max(end.Unix(), seconds+1)
	}
	return p
}

// localZone is the zone that commands have. Unlike Go, the C library also takes a rule for TZ, such as "JST-9".
func localZone() *time.Location {
	tz := strings.TrimPrefix(os.Getenv("TZ"), ":")
	if tz == "" || strings.HasPrefix(tz, "/") {
		return time.Local
	}
	if zone, err := time.LoadLocation(tz); err == nil {
		return zone
	}
	// A zone file of version 2 with UTC as its one type, and the rule as its footer.
	block := "TZif2" + strings.Repeat("\x00", 15+4*4) + "\x00\x00\x00\x01\x00\x00\x00\x04" + "\x00\x00\x00\x00\x00\x00UTC\x00"
	if zone, err := time.LoadLocationFromTZData(tz, []byte(block+block+"\n"+tz+"\n")); err == nil {
		return zone
	}
	return time.UTC
}
