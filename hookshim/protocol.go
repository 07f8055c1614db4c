package hookshim

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"time"
)

// The protocol is one exchange a connection. Each side sends two lines of
// JSON: a Header and the operation's request, then an Outcome and, if that
// holds no error, the operation's reply.

// Version names this build. Releases set it with -ldflags -X.
var Version = "dev"

// MaxRequest bounds a request: a prompt cut to MaxPrompt still fits when every
// byte needs a six-byte escape.
const MaxRequest = 2 << 20

// ErrTooLarge is a request over MaxRequest.
var ErrTooLarge = errors.New("the request is larger than " + strconv.Itoa(MaxRequest>>20) + " MiB")

// Header opens a request.
type Header struct {
	Op string `json:"op"`
	// Version asks a daemon of any other version to exit. Empty accepts all.
	Version string `json:"version,omitempty"`
	// Deadline is when the client gives up, in Unix nanoseconds; 0 is never.
	Deadline int64 `json:"deadline,omitempty"`
}

// Outcome opens a reply.
type Outcome struct {
	Error string `json:"error,omitempty"`
	// Leaving says that the daemon is exiting, and has not done the work.
	Leaving bool `json:"leaving,omitempty"`
}

// Op names an operation and ties it to its request and reply types.
type Op[Request, Reply any] string

// Call runs the operation, starting the daemon if none is listening. A zero
// deadline waits for the reply as long as it takes.
func (op Op[Request, Reply]) Call(c *Client, deadline time.Time, request Request) (Reply, error) {
	var reply Reply
	err := c.call(string(op), deadline, request, &reply)
	return reply, err
}

// Ask runs the operation on whichever daemon is listening, or returns ErrDown.
func (op Op[Request, Reply]) Ask(c *Client, deadline time.Time, request Request) (Reply, error) {
	var reply Reply
	err := c.exchange(Header{Op: string(op)}, deadline, request, &reply)
	return reply, err
}

// WriteRequest sends a header and its request, in one write.
func WriteRequest(w io.Writer, header Header, request any) (err error) {
	var message []byte
	if hook, ok := request.(Hook); ok {
		message = hookLines(header, &hook)
	} else if message, err = encodeLines(header, request); err != nil {
		return err
	}
	if len(message) > MaxRequest {
		return ErrTooLarge
	}
	_, err = w.Write(message)
	return err
}

// WriteReply sends an outcome and its reply, in one write.
func WriteReply(w io.Writer, outcome Outcome, reply any) error {
	message, err := encodeLines(outcome, reply)
	if err == nil {
		_, err = w.Write(message)
	}
	return err
}

func encodeLines(head, body any) ([]byte, error) {
	var message bytes.Buffer
	lines := json.NewEncoder(&message)
	err := errors.Join(lines.Encode(head), lines.Encode(body))
	return message.Bytes(), err
}

// ReadRequest reads a header and its undecoded body.
func ReadRequest(r io.Reader) (Header, []byte, error) {
	limited := &io.LimitedReader{R: r, N: MaxRequest}
	header, body, err := readMessage[Header](limited)
	if errors.Is(err, io.EOF) && limited.N == 0 {
		err = ErrTooLarge
	}
	return header, body, err
}

func readMessage[Head Header | Outcome](r io.Reader) (head Head, body []byte, err error) {
	lines := bufio.NewReader(r)
	first, err := lines.ReadBytes('\n')
	if err != nil {
		return head, nil, err
	}
	if err := decode(first, &head); err != nil {
		return head, nil, fmt.Errorf("not gander's protocol: %w", err)
	}
	body, err = lines.ReadBytes('\n')
	return head, body, err
}

// decode spares the shim the cost of reflection on the usual, empty, answer.
func decode(line []byte, into any) error {
	if string(line) == "{}\n" {
		return nil
	}
	return json.Unmarshal(line, into)
}
