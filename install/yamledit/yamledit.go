// Package yamledit adds and removes one entry in a YAML file, leaving every
// other byte as it is.
//
// No YAML library writes a file back unchanged, so the parser is only asked
// where things are, and the text is spliced there. The result is parsed again,
// and refused unless it differs from the original by that one entry.
package yamledit

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"gander/daemon/userfile"
)

// ErrLayout is valid YAML that cannot be edited safely.
var ErrLayout = errors.New("is written in a way that gander cannot edit safely")

// Place names an entry in a top-level section: by its key in a mapping or, if
// ListField is set, by that field's value in a list of mappings.
type Place struct {
	Section   string
	Name      string
	ListField string
}

// Field is a key and its value, as YAML on one line.
type Field struct{ Key, Value string }

// Quote spells a string for a Field.
func Quote(s string) string { return strconv.Quote(s) } // Go's escapes are a subset of YAML's

// List spells a list of strings for a Field.
func List(items []string) string {
	quoted := make([]string, len(items))
	for i, item := range items {
		quoted[i] = Quote(item)
	}
	return "[" + strings.Join(quoted, ", ") + "]"
}

// Origin is how a section stood before it had an entry, which Remove restores.
type Origin struct {
	Present bool `json:"present"`
	// Null is how an empty one was spelled, such as ~.
	Null string `json:"null,omitempty"`
}

// document is parsed text.
type document struct {
	bom, text, eol string
	root           *yaml.Node // a mapping; nil in a file with no values
}

func parse(text string) (*document, error) {
	d := &document{eol: userfile.LineEnd(text)}
	d.text = strings.TrimPrefix(text, userfile.BOM)
	d.bom = text[:len(text)-len(d.text)]
	if !utf8.ValidString(text) {
		return nil, errors.New("it is not UTF-8")
	}
	var file yaml.Node
	if err := yaml.Unmarshal([]byte(d.text), &file); err != nil {
		return nil, err
	}
	if len(file.Content) > 0 && file.Content[0].Tag != "!!null" {
		if d.root = file.Content[0]; d.root.Kind != yaml.MappingNode {
			return nil, fmt.Errorf("line %d: expected `key: value` lines", d.root.Line)
		}
	}
	_, err := d.values(Place{})
	return d, err
}

// lookup returns a mapping's key and value, or nils.
func lookup(mapping *yaml.Node, name string) (key, value *yaml.Node) {
	for i := 0; mapping != nil && mapping.Kind == yaml.MappingNode && i+1 < len(mapping.Content); i += 2 {
		if mapping.Content[i].Value == name {
			return mapping.Content[i], mapping.Content[i+1]
		}
	}
	return nil, nil
}

// find returns the node at which an entry starts, and its value.
func (d *document) find(p Place) (start, value *yaml.Node) {
	_, section := lookup(d.root, p.Section)
	if section != nil && section.Kind == yaml.AliasNode {
		section = section.Alias
	}
	if p.ListField == "" {
		return lookup(section, p.Name)
	}
	for i := 0; section != nil && section.Kind == yaml.SequenceNode && i < len(section.Content); i++ {
		if _, name := lookup(section.Content[i], p.ListField); name != nil && strings.EqualFold(strings.TrimPrefix(name.Value, "/"), p.Name) {
			return section.Content[i], section.Content[i]
		}
	}
	return nil, nil
}

// values decodes everything but one entry. A section with nothing else in it
// counts as absent.
func (d *document) values(without Place) (map[string]any, error) {
	values := map[string]any{}
	if d.root != nil {
		if err := d.root.Decode(&values); err != nil {
			return nil, err
		}
	}
	size := 0
	switch section := values[without.Section].(type) {
	case nil:
	case map[string]any:
		delete(section, without.Name)
		size = len(section)
	case []any:
		_, list := lookup(d.root, without.Section)
		start, _ := d.find(without)
		if i := slices.Index(list.Content, start); i >= 0 {
			section = slices.Delete(section, i, i+1)
		}
		values[without.Section], size = section, len(section)
	default:
		size = 1
	}
	if size == 0 {
		delete(values, without.Section)
	}
	return values, nil
}

// Get decodes an entry into value, and reports whether there is one. It also
// says how the section stands.
func Get[T any](text string, p Place, value *T) (found bool, origin Origin, err error) {
	d, err := parse(text)
	if err != nil {
		return false, origin, err
	}
	_, node := d.find(p)
	if node != nil {
		_ = node.Decode(value) // one of another shape stays zero, and so is not recognised
	}
	return node != nil, d.origin(p), nil
}

func (d *document) origin(p Place) (origin Origin) {
	if _, section := lookup(d.root, p.Section); section != nil {
		if origin.Present = true; section.Tag == "!!null" {
			origin.Null = section.Value
		}
	}
	return origin
}

// Add adds an entry that is not there, and only in a way that Remove undoes.
func Add(text string, p Place, fields []Field) (string, error) {
	d, err := parse(text)
	if err != nil {
		return "", err
	}
	var want any
	if err := yaml.Unmarshal([]byte(flowMapping(fields)), &want); err != nil {
		return "", err
	}
	return d.choose(p, want, slices.DeleteFunc(d.additions(p, fields), func(added string) bool {
		back, err := Remove(d.bom+added, p, d.origin(p))
		return err != nil || back != text
	}))
}

// Remove removes an entry, if it is there. A section that it leaves empty goes
// back to its origin.
func Remove(text string, p Place, origin Origin) (string, error) {
	d, err := parse(text)
	if err != nil {
		return "", err
	}
	if start, _ := d.find(p); start == nil {
		return text, nil
	}
	return d.choose(p, nil, d.removals(p, origin))
}

// choose returns the first edit that changes nothing but the entry, to want.
func (d *document) choose(p Place, want any, edits []string) (string, error) {
	before, _ := d.values(p) // parse has decoded it once
	for _, text := range edits {
		edited, err := parse(d.bom + text)
		if err != nil {
			continue
		}
		var got any
		if _, node := edited.find(p); node != nil && node.Decode(&got) != nil {
			continue
		}
		if after, _ := edited.values(p); same(before, after) && reflect.DeepEqual(got, want) {
			return d.bom + text, nil
		}
	}
	return "", fmt.Errorf("its %s section %w", p.Section, ErrLayout)
}

// same compares by text where DeepEqual fails, as it does on a NaN.
func same(a, b map[string]any) bool {
	return reflect.DeepEqual(a, b) || fmt.Sprintf("%#v", a) == fmt.Sprintf("%#v", b)
}
