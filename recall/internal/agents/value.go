package agents

import (
	"strings"
	"time"

	"gander/recall/history/jsonscan"
)

// value is JSON that has not been decoded. Most of a transcript never is. A value of another
// type than is asked for counts as absent.
type value []byte

// object is the fields of a value, each still not decoded.
type object []field

type field struct {
	name  string
	value value
}

// parse returns false for what is not a whole object.
func parse(v value) (o object, ok bool) {
	d := jsonscan.New(v)
	ok = d.Next() == jsonscan.Object && d.Fields(func(d *jsonscan.Scanner, key []byte) error {
		raw, err := d.Raw()
		o = append(o, field{string(key), raw})
		return err
	}) == nil
	return o, ok
}

func (v value) object() object {
	o, _ := parse(v)
	return o
}

func (v value) is(kind jsonscan.Kind) bool { return jsonscan.New(v).Next() == kind }

func (v value) items() (all []value) {
	_ = jsonscan.New(v).Items(func(d *jsonscan.Scanner) error { // the line that holds it was whole
		raw, err := d.Raw()
		all = append(all, raw)
		return err
	})
	return all
}

func (v value) text() (text string) {
	_ = jsonscan.New(v).String(&text) // a bad escape leaves it empty
	return text
}

// texts reads a string, or the text of each part of a list.
func (v value) texts() (all []string) {
	if v.is(jsonscan.String) {
		return []string{v.text()}
	}
	for _, part := range v.items() {
		if o := part.object(); o.has("text") && !o.flag("thought") {
			all = append(all, o.text("text"))
		}
	}
	return all
}

func (v value) joined() string { return strings.Join(v.texts(), "\n") }

func (o object) get(name string) value {
	for _, f := range o {
		if f.name == name {
			return f.value
		}
	}
	return nil
}

func (o object) has(name string) bool {
	return len(o.get(name)) > 0 && !o.get(name).is(jsonscan.Null)
}

func (o object) in(name string) object   { return o.get(name).object() }
func (o object) text(name string) string { return o.get(name).text() }
func (o object) flag(name string) bool   { return string(o.get(name)) == "true" }

func (o object) number(name string) int64 {
	var n float64
	_ = jsonscan.New(o.get(name)).Number(&n) // or it is 0
	return int64(n)
}

// millis reads a time in RFC 3339, or gives 0.
func (o object) millis(name string) int64 {
	at, err := time.Parse(time.RFC3339Nano, o.text(name))
	if err != nil {
		return 0
	}
	return at.UnixMilli()
}

func (o object) time(name string) int64 { return o.millis(name) / perSecond }

const perSecond = int64(time.Second / time.Millisecond)
