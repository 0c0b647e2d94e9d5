package shell

import "strings"

// Word spells text as one argument to a shell.
func Word(text string) string {
	if text != "" && !strings.ContainsAny(text, " \t\r\n'\"`\\$&|;<>()*?[]{}!#~") {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
