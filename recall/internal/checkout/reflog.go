package checkout

import (
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

// reflog is where a checkout's HEAD has been. It never changes.
type reflog struct {
	stamp fileStamp
	// since is the time of its first line, or 0 if it has none.
	since    int64
	switches []change
	made     []Made
	resets   []reset
	// renamed is the names that branches no longer have.
	renamed map[string]bool
	// amended gives the commit that took another's place.
	amended map[string]string
}

// change is a move to another branch. A name is "" where HEAD was detached.
type change struct {
	time     int64
	from, to string
	// lost says that HEAD left again at a time unknown, as when git has pruned that line.
	lost bool
}

// Made is a commit that was made on a branch.
type Made struct {
	// Hash may be only its start.
	Hash, Subject, Branch string
	Time                  int64
}

// moves returns the reflog, reading it again if it has changed.
func (f *followed) moves() *reflog {
	now := stampOf(f.gitDir, "logs", "HEAD")
	if known := f.reflog.Load(); known != nil && known.stamp == now {
		return known
	}
	text, _ := os.ReadFile(filepath.Join(f.gitDir, "logs", "HEAD")) // a repository with no commit has none
	log := parseReflog(string(text), f.branch())
	log.stamp = now
	f.reflog.Store(log)
	return log
}

func parseReflog(text, current string) *reflog {
	log, on := &reflog{renamed: map[string]bool{}, amended: map[string]string{}}, current
	for line := range strings.Lines(text) {
		head, action, _ := strings.Cut(strings.TrimRight(line, "\r\n"), "\t")
		fields := strings.Fields(head) // old, new, who, time, zone
		if len(fields) < 4 {
			continue
		}
		time, _ := strconv.ParseInt(fields[len(fields)-2], 10, 64)
		if log.since == 0 {
			log.since = time
		}
		switch verb, rest, _ := strings.Cut(action, ": "); {
		case verb == "checkout":
			from, to, _ := strings.Cut(strings.TrimPrefix(rest, "moving from "), " to ")
			if len(log.switches) == 0 {
				log.rename(current, branchName(from))
			}
			log.leave(branchName(from))
			on = branchName(to)
			log.switches = append(log.switches, change{time: time, from: branchName(from), to: on})
		case strings.HasPrefix(rest, "returning to refs/heads/") && len(log.switches) > 0:
			to := branchName(strings.TrimPrefix(rest, "returning to "))
			log.switches, on = append(log.switches, change{time: time, from: on, to: to}), to
		case verb == "Branch":
			from, to, _ := strings.Cut(strings.TrimPrefix(rest, "renamed "), " to ")
			on = branchName(to)
			log.rename(branchName(from), on)
			log.renamed[branchName(from)] = true
		case verb == "reset" && fields[0] != fields[1]: // a stash resets too, but to where it is
			log.resets = append(log.resets, reset{time, strings.Clone(fields[1]), len(log.made)})
		case strings.HasPrefix(verb, "commit") || verb == "cherry-pick":
			log.made = append(log.made, Made{strings.Clone(fields[1]), strings.Clone(rest), on, time})
			if verb == "commit (amend)" {
				log.amended[strings.Clone(fields[0])] = log.made[len(log.made)-1].Hash
			}
		}
	}
	if current != "" {
		log.leave(current)
	}
	return log
}

// leave checks that HEAD is found where the last switch put it.
func (l *reflog) leave(branch string) {
	if len(l.switches) == 0 || l.switches[len(l.switches)-1].to == branch {
		return
	}
	last := &l.switches[len(l.switches)-1]
	last.lost = true
	for i := len(l.made) - 1; i >= 0 && l.made[i].Time >= last.time && l.made[i].Branch == last.to; i-- {
		l.made[i].Branch = ""
	}
}

func (l *reflog) rename(from, to string) {
	renamed := func(name *string) {
		if *name == from {
			*name = to
		}
	}
	for i := range l.switches {
		renamed(&l.switches[i].from)
		renamed(&l.switches[i].to)
	}
	for i := range l.made {
		renamed(&l.made[i].Branch)
	}
}

var notABranch = regexp.MustCompile(`^(?:[0-9a-f]{7,64}|HEAD|FETCH_HEAD|@|v?\d+(?:\.\d+)+|(?:origin|upstream|tags)/.*|[-.].*|.*[~^:?*$\[\s].*|)$`)

// branchName is "" for what names a commit in some other way.
func branchName(name string) string {
	if name = strings.TrimPrefix(name, "refs/heads/"); notABranch.MatchString(name) {
		return ""
	}
	return strings.Clone(name)
}

// Moment is a time in a session. Times are in whole seconds, so of what git did in that
// very second, only what it did before the session was created came first.
type Moment struct{ Time, Created int64 }

func (m Moment) follows(time int64) bool { return time < m.Time || time <= m.Created }

// at returns the branch of a moment, and since when HEAD had been there. ok is false if
// the reflog does not go back so far, or has a gap there.
func (l *reflog) at(m Moment, current string) (branch string, since int64, ok bool) {
	if l.since == 0 || l.since > m.Time {
		return "", 0, false
	}
	branch, since, ok = current, l.since, true
	for i, s := range l.switches {
		if m.follows(s.time) {
			branch, since, ok = s.to, s.time, !s.lost
		} else if i == 0 {
			branch = s.from
		}
	}
	return branch, since, ok
}
