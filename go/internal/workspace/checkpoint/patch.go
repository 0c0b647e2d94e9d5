package checkpoint

import (
	"bufio"
	"bytes"
	"compress/zlib"
	"crypto/sha1"
	"encoding/binary"
	"fmt"
	"io"
	"slices"
	"strings"
)

// Omission is a path that a diff or an undo left out, and why.
type Omission struct{ Path, Why string }

const (
	whyNotKept    = "it was too large to keep, or unreadable"
	whyRepository = "git applies no patch to its own files"
	whyNoForm     = "a patch has no form for this folder, mode or special file"
	whyDoubtful   = "it changed after the run was killed"
)

// Standing stands for a turn's number: it is the whole run, less what has since been undone.
const Standing = -1

// stepsOf returns those of one turn or, for turn 0, of the whole run.
func (h *History) stepsOf(turn int) []step {
	switch turn {
	case Standing:
		return h.steps
	case 0:
		return h.steps[:h.through(h.LastTurn())]
	}
	return slices.DeleteFunc(slices.Clone(h.steps), func(s step) bool { return s.Undo || s.Turn != turn })
}

// Diff writes a patch in git's format, of one turn or, for turn 0, of the whole run. It returns what a patch cannot hold.
func (h *History) Diff(w io.Writer, turn int) ([]Omission, error) { return h.diff(w, turn, true) }

// Show is Diff for a person to read, so it leaves out what binary files hold.
func (h *History) Show(w io.Writer, turn int) ([]Omission, error) { return h.diff(w, turn, false) }

func (h *History) diff(w io.Writer, turn int, binaries bool) (omitted []Omission, err error) {
	steps := h.stepsOf(turn)
	out, changes := bufio.NewWriter(w), net(steps)
	implied := parents(changes)
	for _, c := range changes {
		before, after := gitMode(c.Before), gitMode(c.After)
		switch repository := repositoryOf(c.Path); {
		case repository != "":
			omitted = append(omitted, Omission{repository, whyRepository})
		case c.Before.lost() || c.After.lost():
			omitted = append(omitted, Omission{c.Path, whyNotKept})
		case c.onlyFolder() && implied[c.Path] && c.Before.exists() != c.After.exists():
		case before == after && c.Before.Sum == c.After.Sum && c.Before.Target == c.After.Target:
			omitted = append(omitted, Omission{c.Path, whyNoForm})
		case before != "" && after != "" && c.Before.isLink() != c.After.isLink():
			if err = h.patch(out, c.Path, c.Before, entry{}, binaries); err == nil {
				err = h.patch(out, c.Path, entry{}, c.After, binaries)
			}
		default:
			err = h.patch(out, c.Path, c.Before, c.After, binaries)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", c.Path, err)
		}
	}
	for _, s := range steps {
		for _, name := range s.Doubtful {
			omitted = append(omitted, Omission{name, whyDoubtful})
		}
	}
	return tidy(omitted), out.Flush()
}

// tidy sorts by path, and names each once.
func tidy(omitted []Omission) []Omission {
	slices.SortStableFunc(omitted, func(a, b Omission) int { return strings.Compare(a.Path, b.Path) })
	return slices.CompactFunc(omitted, func(a, b Omission) bool { return a.Path == b.Path })
}

// gitMode is empty for what git does not track.
func gitMode(e entry) string {
	switch {
	case e.isLink():
		return "120000"
	case !e.isFile():
		return ""
	case e.Mode&0o100 != 0:
		return "100755"
	}
	return "100644"
}

func (h *History) patch(out *bufio.Writer, name string, before, after entry, binaries bool) error {
	old, err := h.contents.contents(before)
	if err != nil {
		return err
	}
	now, err := h.contents.contents(after)
	if err != nil {
		return err
	}
	from, to, oldID, newID, mode := quote("a/"+name), quote("b/"+name), blobID(old), blobID(now), ""
	fmt.Fprintf(out, "diff --git %s %s\n", from, to)
	switch was, is := gitMode(before), gitMode(after); {
	case was == "":
		fmt.Fprintf(out, "new file mode %s\n", is)
		from, oldID = "/dev/null", [sha1.Size]byte{}
	case is == "":
		fmt.Fprintf(out, "deleted file mode %s\n", was)
		to, newID = "/dev/null", [sha1.Size]byte{}
	case was != is:
		fmt.Fprintf(out, "old mode %s\nnew mode %s\n", was, is)
	default:
		mode = " " + is
	}
	switch {
	case oldID == newID:
	case !binaries && (!isText(old) || !isText(now)):
		out.WriteString("The contents are binary.\n")
	case !isText(old) || !isText(now):
		fmt.Fprintf(out, "index %x..%x%s\nGIT binary patch\n", oldID, newID, mode)
		literal(out, now)
		literal(out, old)
	default:
		fmt.Fprintf(out, "index %.4x..%.4x%s\n", oldID[:], newID[:], mode)
		if !bytes.Equal(old, now) {
			fmt.Fprintf(out, "--- %s\n+++ %s\n%s", ended(from), ended(to), hunks(old, now))
		}
	}
	return nil
}

// ended marks where a name with spaces stops, as git does.
func ended(name string) string {
	if strings.Contains(name, " ") {
		return name + "\t"
	}
	return name
}

func blobID(data []byte) [sha1.Size]byte {
	hash := sha1.New()
	fmt.Fprintf(hash, "blob %d\x00", len(data))
	hash.Write(data)
	return [sha1.Size]byte(hash.Sum(nil))
}

func quote(name string) string {
	var quoted []byte
	for _, b := range []byte(name) {
		switch {
		case b == '"' || b == '\\':
			quoted = append(quoted, '\\', b)
		case b < ' ' || b > '~':
			quoted = fmt.Appendf(quoted, `\%03o`, b)
		default:
			quoted = append(quoted, b)
		}
	}
	if len(quoted) == len(name) {
		return name
	}
	return `"` + string(quoted) + `"`
}

// literal writes data as git's binary patches hold it: deflated, in base 85, with a letter for each line's length.
func literal(out *bufio.Writer, data []byte) {
	const (
		lengths = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
		digits  = "0123456789" + lengths + "!#$%&()*+-;<=>?@^_`{|}~"
	)
	var deflated bytes.Buffer
	deflater := zlib.NewWriter(&deflated)
	deflater.Write(data)
	deflater.Close()
	fmt.Fprintf(out, "literal %d\n", len(data))
	for line := range slices.Chunk(deflated.Bytes(), len(lengths)) {
		out.WriteByte(lengths[len(line)-1])
		for group := range slices.Chunk(line, 4) {
			var padded [4]byte
			var encoded [5]byte
			copy(padded[:], group)
			for i, value := 4, binary.BigEndian.Uint32(padded[:]); i >= 0; i, value = i-1, value/85 {
				encoded[i] = digits[value%85]
			}
			out.Write(encoded[:])
		}
		out.WriteByte('\n')
	}
	out.WriteByte('\n')
}
