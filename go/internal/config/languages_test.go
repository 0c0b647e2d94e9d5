package config_test

import "example.com/gg/internal/config"

func init() {
	for _, arm := range [][2]string{{"cpp", "C++"}, {"go", "Go"}, {"javascript", "JavaScript"}, {"python", "Python"}, {"rust", "Rust"}, {"typescript", "TypeScript"}} {
		config.RegisterLanguage(arm[0], arm[1])
	}
}
