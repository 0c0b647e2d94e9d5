package faulty

func Marker() string {
	panic("the module gave up") // ### program_throw "the module gave up"
}
