package redact

// A link is how firmly a value is tied to a name.
type link uint8

const (
	near     link = iota // the token they sent, X, works
	beside               // password X
	stated               // the password is X
	assigned             // password: X
	strict               // PASSWORD=X
)

// A role is what a word does between a name and its value.
type role uint8

const (
	_           role = iota
	verb             // is, set to: leads to the value
	filler           // has been, now: changes nothing
	preposition      // for bob: says whose secret it is
	valueField       // value: holds the value of a name given apart
	otherThing       // commit X: what follows is not the secret
	scheme           // Bearer, after Authorization
)

var roles = lexiconOf(map[role]string{
	verb: `is was be to as are becomes ist lautet est es é è är er jest je это 是 为 為 は 는 은`,
	filler: `has have been now set changed reset updated will should would still just currently actually always simply probably
		the a an my our your new its s here below follows following`,
	preposition: `for of on in at from with für von pour de du para del do da per di voor dla для от к на`,
	valueField:  `value val default defaultvalue content string stringvalue parametervalue secretstring data`,
	otherThing: `commit sha hash id uuid request trace revision rev version branch tag file function func method class type test pod container job run
		session fingerprint checksum digest named called name user username host`,
})
