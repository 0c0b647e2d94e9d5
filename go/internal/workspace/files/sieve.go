package files

import (
	"bytes"
	"context"
	"encoding/binary"
	"io"
	"regexp/syntax"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"example.com/gg/internal/text/charset"
)

const (
	maxNeedles = 16
	// A needle is cut to maxNeedle bytes, and a file is read in pieces that overlap by as many.
	maxNeedle, sievePiece = 64, 128 << 10
)

// sieve rules out text that lacks every needle. Most files of a search do, and that is far quicker to see than a match.
type sieve struct {
	// needles is empty if the pattern has none.
	needles []needle
	// blurred says that the needles have been through blur, as the text must be.
	blurred bool
}

func newSieve(pattern *syntax.Regexp) (s sieve) {
	literals := needed(pattern)
	s.blurred = slices.ContainsFunc(literals, func(l literal) bool { return l.folds })
	for _, literal := range literals {
		n := needle{text: []byte(literal.text[:min(len(literal.text), maxNeedle)])}
		if s.blurred {
			blur(n.text)
		}
		for i, b := range n.text {
			if strings.IndexByte(commonBytes, b) < strings.IndexByte(commonBytes, n.text[n.rarest]) {
				n.rarest = i
			}
		}
		s.needles = append(s.needles, n)
	}
	return s
}

// commonBytes are those of English and of code, with the commonest last.
const commonBytes = "kwvybg_,.()fmpuhdclrsnioate "

// needle is looked for from its rarest byte on, since the search stops at each place that has the first.
type needle struct {
	text   []byte
	rarest int
}

func (n needle) in(text []byte) bool {
	for at := n.rarest; at < len(text); at++ {
		next := bytes.Index(text[at:], n.text[n.rarest:])
		if next < 0 {
			break
		}
		if at += next; bytes.HasSuffix(text[:at], n.text[:n.rarest]) {
			return true
		}
	}
	return false
}

type literal struct {
	text  string
	folds bool
}

// needed returns literals of which every match holds one, or none.
func needed(re *syntax.Regexp) (best []literal) {
	switch re.Op {
	case syntax.OpLiteral:
		folds := re.Flags&syntax.FoldCase != 0
		// U+FFFD matches any invalid byte, and K and S have a third case that is not ASCII.
		runs := strings.FieldsFunc(string(re.Rune), func(r rune) bool {
			return r == utf8.RuneError || folds && (r >= utf8.RuneSelf || strings.ContainsRune("kKsS", r))
		})
		if len(runs) > 0 {
			return []literal{{slices.MaxFunc(runs, func(a, b string) int { return len(a) - len(b) }), folds}}
		}
	case syntax.OpCapture, syntax.OpPlus, syntax.OpRepeat:
		if re.Op != syntax.OpRepeat || re.Min > 0 {
			return needed(re.Sub[0])
		}
	case syntax.OpConcat:
		for _, sub := range re.Sub {
			if some := needed(sub); shortest(some) > shortest(best) {
				best = some
			}
		}
	case syntax.OpAlternate:
		for _, sub := range re.Sub {
			some := needed(sub)
			if best = append(best, some...); some == nil || len(best) > maxNeedles {
				return nil
			}
		}
	}
	return best
}

func shortest(literals []literal) int {
	if literals == nil {
		return 0
	}
	return len(slices.MinFunc(literals, func(a, b literal) int { return len(a.text) - len(b.text) }).text)
}

// blur sets the bit that tells the cases of an ASCII letter apart, in every byte.
func blur(text []byte) {
	for ; len(text) >= 8; text = text[8:] {
		binary.LittleEndian.PutUint64(text, binary.LittleEndian.Uint64(text)|0x2020202020202020)
	}
	for i := range text {
		text[i] |= 0x20
	}
}

func (s sieve) holdsNeedle(text []byte) bool {
	return len(s.needles) == 0 || slices.ContainsFunc(s.needles, func(n needle) bool { return n.in(text) })
}

var sievePieces = sync.Pool{New: func() any { return new([sievePiece]byte) }}

// rulesOut reports whether a search can pass over a file. Any failure is left for the search itself to meet.
func (s sieve) rulesOut(ctx context.Context, f *Files, path string) bool {
	if len(s.needles) == 0 {
		return false
	}
	fd, ok := f.openDirect(path, readFlags)
	if !ok {
		return false
	}
	defer descriptor(fd).Close()
	piece := sievePieces.Get().(*[sievePiece]byte)
	defer sievePieces.Put(piece)
	for at := int64(0); ctx.Err() == nil; at += sievePiece - maxNeedle {
		n, err := descriptor(fd).ReadAt(piece[:], at)
		text := piece[:n]
		if err != nil && err != io.EOF || at == 0 && !charset.Of(text).IsUTF8() {
			return false
		}
		if bytes.IndexByte(text, 0) >= 0 {
			return true
		}
		if s.blurred {
			blur(text)
		}
		if found := s.holdsNeedle(text); found || err != nil {
			return !found
		}
	}
	return false
}
