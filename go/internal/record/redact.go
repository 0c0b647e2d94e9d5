package record

import (
	"bytes"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"os"
	"slices"
	"strings"
)

const (
	// minSecret is the length of the shortest secret that is struck out. Shorter ones are the placeholders that local
	// servers take, such as "ollama", and striking those would damage ordinary text.
	minSecret = 12
	redacted  = "[redacted]"
	// struckField ends a line that secrets were struck out of.
	struckField = `,"struck":`
)

// FormerKeys is the variable for keys that are no longer in use, but that records were written under.
const FormerKeys = "GG_FORMER_KEYS"

// ErrKeyMissing is why a line that is Redacted cannot be acted on.
var ErrKeyMissing = errors.New("a key was redacted from text that it needs: " +
	"set the key that it was recorded with, in its own variable or in " + FormerKeys)

// strike says where one secret stood in a line. Seal is the line's HMAC under that secret, so a secret goes back only
// into the very line that it came out of, and no record can ask for a key that its writer did not have.
type strike struct {
	At   []int  `json:"at"`
	Seal []byte `json:"seal"`
}

// redactor holds each way in which a line can spell a secret, longest first.
type redactor []string

func newRedactor(secrets []string) (r redactor) {
	for _, secret := range secrets {
		if len(secret) >= minSecret {
			// A call's arguments are JSON inside JSON.
			once := spellings(secret)
			r = slices.Concat(r, []string{secret}, once, spellings(once[0]), spellings(once[1]))
		}
	}
	return r.sorted()
}

// learn adds the values of the variables that an event names, and reports whether it names any.
func (r *redactor) learn(event Event) bool {
	var variables, secrets []string
	switch event := event.(type) {
	case SessionStarted:
		variables = event.KeyVariables
	case SessionResumed:
		variables = event.KeyVariables
	}
	if len(variables) == 0 {
		return false
	}
	for _, name := range variables {
		secrets = append(secrets, strings.TrimSpace(os.Getenv(name)))
	}
	*r = append(newRedactor(secrets), *r...).sorted()
	return true
}

func (r redactor) sorted() redactor {
	slices.Sort(r)
	slices.SortStableFunc(r, func(a, b string) int { return len(b) - len(a) })
	return slices.Compact(r)
}

// spellings returns text as the inside of a JSON string, without and with the escapes for HTML.
func spellings(text string) (both []string) {
	for _, html := range []bool{false, true} {
		var quoted strings.Builder
		encoder := json.NewEncoder(&quoted)
		encoder.SetEscapeHTML(html)
		_ = encoder.Encode(text) // a string always encodes
		both = append(both, quoted.String()[1:quoted.Len()-len("\"\n")])
	}
	return both
}

// text strikes the secrets out for good.
func (r redactor) text(text string) string {
	for _, secret := range r {
		text = strings.ReplaceAll(text, secret, redacted)
	}
	return text
}

// strike takes the secrets out of an encoded line, and notes at its end what restore needs.
func (r redactor) strike(line []byte) []byte {
	var strikes []strike
	body := bytes.TrimSuffix(line, []byte("}\n"))
	for _, secret := range r {
		if without, at := strikeOut(body, []byte(secret)); len(at) > 0 {
			body, strikes = without, append(strikes, strike{at, seal(body, secret)})
		}
	}
	if len(strikes) == 0 {
		return line
	}
	note, _ := json.Marshal(strikes) // numbers and bytes always encode
	return slices.Concat(body, []byte(struckField), note, []byte("}\n"))
}

// strikeOut looks only at whole characters inside strings, so that the line stays JSON.
func strikeOut(body, secret []byte) (without []byte, at []int) {
	if !bytes.Contains(body, secret) || !json.Valid(slices.Concat([]byte(`"`), secret, []byte(`"`))) {
		return body, nil
	}
	for quoted := false; len(body) > 0; {
		size := 1
		switch {
		case quoted && bytes.HasPrefix(body, secret):
			at = append(at, len(without))
			without, body = append(without, redacted...), body[len(secret):]
			continue
		case body[0] == '"':
			quoted = !quoted
		case bytes.HasPrefix(body, []byte(`\u`)):
			size = len(`\u0000`)
		case body[0] == '\\':
			size = len(`\n`)
		}
		without, body = append(without, body[:size]...), body[size:]
	}
	return without, at
}

func seal(body []byte, secret string) []byte {
	mac := hmac.New(sha256.New, []byte(secret))
	mac.Write(body)
	return mac.Sum(nil)
}

// restore undoes strike, for a line without its line end. If it lacks a secret, it returns the line as it is, and false.
func (r redactor) restore(line []byte) (_ []byte, whole bool) {
	var noted struct {
		Struck []strike `json:"struck"`
	}
	if !bytes.Contains(line, []byte(`"struck"`)) || json.Unmarshal(line, &noted) != nil || len(noted.Struck) == 0 {
		return line, true
	}
	body := line[:max(bytes.LastIndex(line, []byte(struckField)), 0)]
	for _, s := range slices.Backward(noted.Struck) {
		if body = r.undo(body, s); body == nil {
			return line, false
		}
	}
	return append(body, '}'), true
}

// undo returns nil unless one of the secrets fits the seal.
func (r redactor) undo(body []byte, s strike) []byte {
	var pieces [][]byte
	from := 0
	for _, at := range s.At {
		if at < from || at > len(body)-len(redacted) {
			return nil
		}
		pieces, from = append(pieces, body[from:at]), at+len(redacted)
	}
	pieces = append(pieces, body[from:])
	for _, secret := range r {
		if with := bytes.Join(pieces, []byte(secret)); hmac.Equal(seal(with, secret), s.Seal) {
			return with
		}
	}
	return nil
}

// decode reads a line with its secrets in their places.
func (r redactor) decode(data []byte) (Line, error) {
	data, whole := r.restore(data)
	line, err := Decode(data)
	line.Redacted = !whole
	return line, err
}
