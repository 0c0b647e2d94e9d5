package rust

// Imports is exact, since a crate that is named to rustc is in scope.
func (*toolchain) Imports(source string) func(key string) bool {
	crates := importedCrates(source)
	return func(key string) bool { return crates[key] }
}

// importedCrates returns the first name of each path in an `extern crate` or a `use`, however deep it is declared.
func importedCrates(source string) map[string]bool {
	// In a list, which is the braces of `use {a, b::c};`, a path starts after each comma.
	type scope struct {
		tokens []token
		list   bool
	}
	crates := map[string]bool{}
	for pending := []scope{{tokens: tokenize(source)}}; len(pending) > 0; pending = pending[1:] {
		s := pending[0]
		due := s.list
		for i, t := range s.tokens {
			if t.kind == groupToken {
				pending = append(pending, scope{t.inner, due})
			} else if due && t.kind == wordToken {
				crates[t.text] = true
			}
			due = t.text == "use" || t.text == "crate" && i > 0 && s.tokens[i-1].text == "extern" ||
				t.text == "::" && due || t.text == "," && s.list
		}
	}
	return crates
}
