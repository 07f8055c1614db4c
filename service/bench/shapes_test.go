//go:build linux

package bench

import (
	"encoding/base64"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"gander/daemon/delivery"
	"gander/hookshim"
	"gander/service/internal/rig"
	"gander/testdata/support/expect"
	gt "gander/testdata/support/goosetest"
)

// scale multiplies the size of each shape, to show what grows faster than the work.
func scale() int {
	n, _ := strconv.Atoi(os.Getenv("GANDER_BENCH_SCALE"))
	return max(n, 1)
}

// afresh is the same run in a new home.
func (r *run) afresh() *run {
	r.Gander("service", "stop")
	again := *r
	again.Home = newHome(r.b)
	return &again
}

// cost is what the daemon has used.
type cost struct {
	cpu     time.Duration
	written int64
}

func (r *run) costOf(pid int) (c cost) {
	threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", pid))
	for _, path := range threads {
		var nanoseconds int64
		_, _ = fmt.Sscan(r.Read(path), &nanoseconds)
		c.cpu += time.Duration(nanoseconds)
	}
	_, rest, _ := strings.Cut(r.Read(fmt.Sprintf("/proc/%d/io", pid)), "wchar:") // to files and sockets alike
	_, err := fmt.Sscan(rest, &c.written)
	expect.NoError(r.b, err)
	return c
}

// turns plays some in a session that is already indexed: a prompt, four tools a second
// apart, and Stop. It returns the mean cost.
func (r *run) turns(id, dir string) cost {
	const turns = 6
	r.Gander("index")
	session, pid := &rig.Session{Home: r.Home, ID: id, Dir: dir}, r.Status().Daemon.PID
	time.Sleep(11 * time.Second) // until it has handed back the first index's memory
	before, indexed := r.costOf(pid), r.Status().Index.Messages
	for range turns {
		rows := turn(r.corpus, r.random)
		session.Prompt(r.corpus.Prose(r.random, 120))
		r.Store().Append(id, rows[:1], gt.TurnContext())
		for call := range slices.Chunk(rows[1:9], 2) {
			tool := hookshim.Event{Name: hookshim.PreToolUse, ToolName: "shell", ToolInput: hookshim.ToolInput{Command: "go test ./..."}}
			r.Store().Append(id, call[:1])
			session.Send(tool)
			time.Sleep(time.Second)
			tool.Name = hookshim.PostToolUse
			session.Send(tool)
			r.Store().Append(id, call[1:])
		}
		r.Store().Append(id, rows[9:])
		session.Send(hookshim.Event{Name: hookshim.Stop})
		time.Sleep(1500 * time.Millisecond)
	}
	after := r.costOf(pid)
	expect.Equal(r.b, r.Status().Index.Messages, indexed+10*turns)
	return cost{(after.cpu - before.cpu) / turns, (after.written - before.written) / turns}
}

func (r *run) measureTurns() {
	inSession := func(messages int) cost {
		r = r.afresh()
		r.addSession("s", r.Project("shop"), messages)
		r.Install()
		return r.turns("s", r.Path("shop"))
	}
	short, long := inSession(200), inSession(20_000*scale())
	r.ratio("A turn's CPU, long session against 200", long.cpu, short.cpu, 2)
	r.row("Its bytes, likewise", fmt.Sprint(long.written), fmt.Sprint(short.written), float64(long.written)/float64(short.written), 2, "×")
	r.row("Its bytes", "", "", float64(long.written)/1000, 100, " KB")

	r = r.afresh()
	dir := r.oneProject(3000 * scale())
	crowded := r.turns("s7", dir)
	r.row("A turn's bytes, in a large project", crowded.cpu.Round(time.Millisecond).String(), "", float64(crowded.written)/1000, 100, " KB")
}

// oneProject installs gander on some generated sessions that all have one folder.
func (r *run) oneProject(sessions int) (dir string) {
	r.copyStore(sessions)
	dir = projectDir(r.b, 0)
	r.Store().Exec(`UPDATE sessions SET working_dir = ?`, dir)
	r.Gander("service", "start")
	for r.Status().Index.Checked.IsZero() { // at ten times the size, it takes longer than a command may
		time.Sleep(time.Second)
	}
	r.Install()
	return dir
}

func (r *run) measureOneProject() {
	r.sessions = 10_000 * scale()
	r.folder = r.oneProject(r.sessions)
	r.Gander("index")
	hooks, cats, _ := r.prompts(func(n int) bool { return n >= 200 })
	r.ratio(fmt.Sprintf("Prompt hook, %d in one project", r.sessions), percentile(hooks, 50), percentile(cats, 50), 3)
}

// beside times a hook, and `sh -c cat` on the same input.
func (r *run) beside(s *rig.Session, event hookshim.Event) (hook, cat time.Duration) {
	event.SessionID = s.ID
	baseline, real := r.HookCommand(s.Dir, event), r.HookCommand(s.Dir, event, s.Vars...)
	baseline.Args[2] = "cat"
	cat = timed(func() { expect.NoError(r.b, baseline.Run()) })
	return timed(func() { expect.NoError(r.b, real.Run()) }), cat
}

func (r *run) measureTools() {
	r.addSession("s", r.Project("shop"), 200)
	r.Install().Gander("index")
	session := &rig.Session{Home: r.Home, ID: "s", Dir: r.Path("shop")}
	session.Prompt("go on")
	var calls, cats []time.Duration
	for range 300 * scale() {
		rows := gt.Shell("go test ./...", r.corpus.Code(r.random, 1024), 0)
		tool := hookshim.Event{Name: hookshim.PreToolUse, ToolName: "shell", ToolInput: hookshim.ToolInput{Command: "go test ./..."}}
		r.Store().Append("s", rows[:1])
		before, cat := r.beside(session, tool)
		tool.Name = hookshim.PostToolUse
		after, _ := r.beside(session, tool)
		r.Store().Append("s", rows[1:])
		calls, cats = append(calls, before+after), append(cats, cat)
	}
	r.ratio("All the hooks of a tool call", percentile(calls, 50), percentile(cats, 50), 3.5)

	server := r.Command("shop", "gander", "mcp")
	input, err := server.StdinPipe()
	expect.NoError(r.b, err)
	expect.NoError(r.b, server.Start())
	_, err = fmt.Fprintln(input, `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-03-26","capabilities":{},"clientInfo":{"name":"bench","version":"1"}}}
{"jsonrpc":"2.0","method":"notifications/initialized"}
{"jsonrpc":"2.0","id":2,"method":"tools/list"}`)
	expect.NoError(r.b, err)
	time.Sleep(3 * time.Second)
	r.row("Resident memory of an idle `gander mcp`", "", "", rig.Memory(r.b, server.Process.Pid, "VmRSS"), 20, " MB")
	expect.NoError(r.b, input.Close())
	expect.NoError(r.b, server.Wait())
}

func (r *run) measurePasted() {
	set := gt.ReadSet(r.b, gt.Shared(r.b, "data/coding/swe.jsonl.gz"))
	for copies := range scale() {
		for _, line := range set.Sessions() {
			line.Session += strings.Repeat("+", copies)
			r.Store().AddLine(line, r.Project(line.Project))
		}
	}
	r.Install().Gander("index")
	moim := delivery.NewFiles(r.Client().Env, r.Client().Paths).PrivatePath(1)
	var hooks, cats []time.Duration
	for i, line := range set.Prompts() {
		session := r.Open(fmt.Sprint("new", i), r.Project(line.Project), "GOOSE_MOIM_MESSAGE_FILE="+moim)
		hook, cat := r.beside(session, hookshim.Event{Name: hookshim.UserPromptSubmit, Message: line.Prompt})
		hooks, cats = append(hooks, hook), append(cats, cat)
		session.Fire(hookshim.SessionEnd)
	}
	r.ratio("Prompt hook on pasted issues, median", percentile(hooks, 50), percentile(cats, 50), 2.5)
	r.ratio("The same, 95th percentile", percentile(hooks, 95), percentile(cats, 50), 4)
}

// unrepeated is hashes, base64 or minified code.
func (r *run) unrepeated(kind, size int) string {
	var text strings.Builder
	for text.Len() < size {
		a, b, c := r.random.Uint64(), r.random.Uint64(), r.random.Uint64()
		switch kind % 3 {
		case 0:
			fmt.Fprintf(&text, "%016x%016x%08x\n", a, b, uint32(c))
		case 1:
			var bytes [57]byte
			for i := range bytes {
				bytes[i] = byte(r.random.Uint32())
			}
			text.WriteString(base64.StdEncoding.EncodeToString(bytes[:]) + "\n")
		default:
			name := func(n uint64) string { return "_" + strconv.FormatUint(n>>30, 36) }
			fmt.Fprintf(&text, "%s=%s(%s);", name(a), name(b), name(c))
		}
	}
	return text.String()[:size]
}

// measureUnrepeated puts 64 MB in one project: in sessions of 1 MB, as pastes and as
// tool output, and then as pastes in a single session.
func (r *run) measureUnrepeated() {
	pasted := func(n int) []gt.Message { return gt.QA(r.unrepeated(n, 62_500), "Noted.") }
	output := func(n int) []gt.Message { return gt.Shell("cat bundle", r.unrepeated(n, 2000), 0) }
	for _, shape := range []struct {
		name           string
		sessions, each int
		messages       func(n int) []gt.Message
	}{{"pasted", 64, 16, pasted}, {"as output", 64, 500, output}, {"in one session", 1, 1024, pasted}} {
		r = r.afresh()
		for s := range shape.sessions * scale() {
			var all [][]gt.Message
			for n := range shape.each {
				all = append(all, shape.messages(n))
			}
			r.Store().Add(gt.Session{ID: fmt.Sprint(s), Dir: r.Project("shop")}, all...)
		}
		took := timed(func() { r.Gander("index") })
		r.row("Peak, unrepeated words "+shape.name, took.Round(time.Millisecond).String(), "", r.memory("VmHWM"), 200, " MB")
	}
}
