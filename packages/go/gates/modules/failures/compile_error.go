package faulty

func Marker() string {
	return 7 // ### transpile_compile "cannot use 7"
}
