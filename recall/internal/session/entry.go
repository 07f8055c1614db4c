package session

// Entry is one thing said, or one tool call together with its result.
type Entry struct {
	Kind   Kind
	Status Status
	Time   int64
	Text   string
	Output string
	Call   string // the id of a call that still awaits its result
	Change Change // of an Edit
}

// Kind says what an Entry records.
type Kind uint8

// The values are stored.
const (
	User      Kind = iota // Text is what the user wrote
	Assistant             // Text is what the model answered
	Command               // Text is a shell command
	Edit                  // Text is the path written to, and Output the start of the new text
	Tool                  // Text is any other tool's name and arguments
)

func (k Kind) String() string {
	return [...]string{"user", "assistant", "command", "edit", "tool"}[min(k, Tool)]
}

// Talk reports whether the entry is conversation rather than work.
func (k Kind) Talk() bool { return k <= Assistant }

// Status is the outcome of a tool call.
type Status uint8

// The values are stored.
const (
	Pending Status = iota
	Passed
	Failed
	Refused // by one of gander's hooks, so it never ran
)

func (s Status) String() string {
	return [...]string{"unfinished", "ok", "failed", "refused"}[min(s, Refused)]
}
