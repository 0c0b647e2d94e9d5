package marker

import "gg/views"

func init() {
	views.OpenText("loaded", "MARKER")
}

func Marker() string {
	return "MARKER"
}
