//go:build unix

package laptop

import (
	"fmt"
	"strings"
	"testing"

	"gander/hookshim"
	"gander/testdata/support/expect"
)

func TestTheLogCanBeNarrowed(t *testing.T) {
	h, dir := installed(t)
	blog := h.Project("blog")
	h.Gander("index")
	h.Open("spoke", dir).Turn(reminder)
	h.Open("quiet", blog).Turn("Draw a lighthouse")
	for flags, want := range map[string]string{
		"": "spoke quiet", "--spoke": "spoke", "--session quiet": "quiet", "--project " + blog: "quiet",
		"--since 1h": "spoke quiet", "--since 2999-01-01": "", "--spoke --project " + blog: "", "--spoke -n 1": "spoke",
	} {
		var got []string
		log := h.Gander(append([]string{"log"}, strings.Fields(flags)...)...)
		for _, id := range []string{"spoke", "quiet"} {
			if strings.Contains(log, "  "+id+"  ") {
				got = append(got, id)
			}
		}
		expect.Equal(t, flags+": "+strings.Join(got, " "), flags+": "+want)
	}
}

func TestTheBannerIsSilentWithNothingToSayOrWhenTurnedOff(t *testing.T) {
	h, dir := installed(t)
	h.Gander("index")
	opened := 0
	banner := func(dir string) string {
		opened++
		return h.Open(fmt.Sprint("new", opened), dir).Send(hookshim.Event{Name: hookshim.SessionStart})
	}
	expect.Holds(t, banner(dir), `{"banner":"gander: 1 earlier session in this project`)
	expect.Equal(t, banner(h.Project("blog")), "")
	h.Gander("pause")
	expect.Equal(t, banner(dir), "")
	h.Gander("unpause")
	h.Write(h.Client().Paths.Settings(), "banner: false\n")
	expect.Equal(t, banner(dir), "")
}

func TestMutingASessionTakesItOutOfARunningOne(t *testing.T) {
	h, dir := installed(t)
	h.Gander("index")
	running := h.Open("running", dir)
	expect.Holds(t, running.Prompt(reminder), hit)
	h.Gander("mute", "solved")
	expect.Lacks(t, h.Agents(), hit)
	expect.Lacks(t, running.Turn(reminder), hit)
	h.Gander("mute", "--remove", "solved")
	expect.Holds(t, h.Open("later", dir).Turn(reminder), hit)
}
