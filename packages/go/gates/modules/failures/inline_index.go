package faulty

var names = []string{"only"}

func at(i int) string {
	return names[i] // ### program_throw "index out of range"
}

func Marker() string { return at(3) }
