package typescript

import (
	"regexp"
	"strings"

	"example.com/gg/internal/arms/javascript"
)

// nodeFile declares Node's library. It is several times the size of the rest, so tsc reads it only when it must.
const nodeFile = "node.d.ts"

var (
	imported     = regexp.MustCompile(`\b(?:from|import)[\s(]*["']([^"'\n]*)["']`)
	ownSpecifier = regexp.MustCompile(`^(gg$|gg:|gg-internal:|` + javascript.Specifier("") + `)`)
	// nodeGlobal matches what only nodeFile declares, unless the next word makes it prose.
	nodeGlobal = regexp.MustCompile(`\b(` + strings.Join(nodeGlobals, "|") + `)\b( *([^ a-zA-Z]|$)| +(as|implements|in|instanceof|satisfies)\b)`)
)

var nodeGlobals = strings.Fields(`AbortController AbortSignal Buffer BufferConstructor BufferEncoding CustomEvent Event EventListener
	EventTarget NodeJS NonSharedBuffer URL URLSearchParams clearImmediate global process setImmediate`)

// mayUseNode errs towards yes, which costs only time. A module of tools uses none of it, whatever its descriptions say.
func mayUseNode(source string) bool {
	if strings.HasPrefix(source, javascript.GeneratedMark) {
		return false
	}
	for _, match := range imported.FindAllStringSubmatch(source, -1) {
		if !ownSpecifier.MatchString(match[1]) {
			return true
		}
	}
	return nodeGlobal.MatchString(source)
}

// nodeDeclarations is the arguments that give tsc nodeFile, if it is wanted.
func (c checker) nodeDeclarations(wanted bool) []string {
	if !wanted {
		return nil
	}
	return []string{c.dir + "/" + nodeFile}
}
