package toolschema

import (
	"bytes"
	"encoding/json"
	"strconv"
	"strings"
)

// node is a JSON value that keeps the order of its keys, which is the order of a function's parameters.
// Its methods accept nil, which stands for a value that is absent.
type node struct {
	// token is the value of a scalar, or the delimiter that opens an object or an array.
	token  json.Token
	keys   []string
	fields map[string]*node
	items  []*node
}

// parse returns nil unless the data is JSON.
func parse(data []byte) *node {
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	if !json.Valid(data) { // which also bounds the depth
		return nil
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	return decode(decoder)
}

func decode(valid *json.Decoder) *node {
	token, _ := valid.Token()
	n := &node{token: token}
	if !n.isObject() && !n.isArray() {
		return n
	}
	for valid.More() {
		if n.isArray() {
			n.items = append(n.items, decode(valid))
		} else {
			key := decode(valid).text()
			n.set(key, decode(valid))
		}
	}
	_, _ = valid.Token()
	return n
}

// combined returns the schema {keyword: schemas}, or the only schema.
func combined(keyword string, schemas ...*node) *node {
	if len(schemas) == 1 {
		return schemas[0]
	}
	n := &node{token: json.Delim('{')}
	n.set(keyword, &node{token: json.Delim('['), items: schemas})
	return n
}

func (n *node) set(key string, value *node) {
	if n.fields == nil {
		n.fields = map[string]*node{}
	}
	if n.fields[key] == nil {
		n.keys = append(n.keys, key)
	}
	n.fields[key] = value
}

func (n *node) is(token json.Token) bool { return n != nil && n.token == token }
func (n *node) isObject() bool           { return n.is(json.Delim('{')) }
func (n *node) isArray() bool            { return n.is(json.Delim('[')) }

func (n *node) get(key string) *node {
	if n == nil {
		return nil
	}
	return n.fields[key]
}

func (n *node) list() []*node {
	if n == nil {
		return nil
	}
	return n.items
}

func (n *node) size() int {
	if n == nil {
		return 0
	}
	return len(n.keys) + len(n.items)
}

func (n *node) text() string {
	if n == nil {
		return ""
	}
	text, _ := n.token.(string)
	return text
}

// String writes the value as JSON.
func (n *node) String() string {
	var parts []string
	switch token := n.token.(type) {
	case json.Delim:
		for _, item := range n.items {
			parts = append(parts, item.String())
		}
		for _, key := range n.keys {
			parts = append(parts, Quote(key)+": "+n.fields[key].String())
		}
		if n.isArray() {
			return "[" + strings.Join(parts, ", ") + "]"
		}
		return "{" + strings.Join(parts, ", ") + "}"
	case string:
		return Quote(token)
	case json.Number:
		return token.String()
	case bool:
		return strconv.FormatBool(token)
	}
	return "null"
}
