package files

import (
	"bytes"
	"context"
	"io"
	"regexp"
	"regexp/syntax"
	"strings"
)

const (
	maxQueryBytes = 16 << 10
	maxQuerySteps = 100_000
	// uninterruptedWork bounds a pattern's steps times a line's bytes for a match that cannot be cancelled.
	uninterruptedWork = 4 << 20
)

// matcher is a regular expression whose matching can be cancelled, however costly it is.
type matcher struct {
	pattern *regexp.Regexp
	steps   int
	sieve   sieve
}

func compileQuery(query string) (matcher, error) {
	if strings.TrimSpace(query) == "" {
		return matcher{}, errBlankQuery()
	}
	if len(query) > maxQueryBytes {
		return matcher{}, errLongQuery(len(query))
	}
	parsed, err := syntax.Parse(query, syntax.Perl)
	if err != nil {
		return matcher{}, errBadQuery(err)
	}
	m := matcher{steps: steps(parsed), sieve: newSieve(parsed)}
	if m.steps > maxQuerySteps {
		return matcher{}, errComplexQuery()
	}
	if m.pattern, err = regexp.Compile(query); err != nil {
		return matcher{}, errBadQuery(err)
	}
	return m, nil
}

// steps estimates the size of the compiled pattern, which bounds the work for each byte matched.
func steps(re *syntax.Regexp) int {
	if re.Op == syntax.OpLiteral {
		return len(re.Rune)
	}
	n := 1
	for _, sub := range re.Sub {
		n += steps(sub)
	}
	if re.Op == syntax.OpRepeat {
		n *= max(re.Min, re.Max, 1)
	}
	return n
}

func (m matcher) match(ctx context.Context, line []byte) bool {
	if !m.sieve.blurred && !m.sieve.holdsNeedle(line) {
		return false
	}
	if len(line)*m.steps <= uninterruptedWork {
		return m.pattern.Match(line)
	}
	return m.matchStream(ctx, bytes.NewReader(line))
}

// matchStream's answer means nothing once ctx is done.
func (m matcher) matchStream(ctx context.Context, line io.RuneReader) bool {
	return m.pattern.MatchReader(cancellableRunes{ctx, line})
}

type cancellableRunes struct {
	ctx   context.Context
	runes io.RuneReader
}

func (c cancellableRunes) ReadRune() (rune, int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, 0, err
	}
	return c.runes.ReadRune()
}
