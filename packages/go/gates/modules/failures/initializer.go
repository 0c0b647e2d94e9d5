package faulty

var counts map[string]int

func init() {
	counts["first"]++ // ### program_throw "assignment to entry in nil map"
}

func Marker() string { return "unreached" }
