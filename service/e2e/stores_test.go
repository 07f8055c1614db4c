//go:build unix

package e2e

import (
	"path/filepath"
	"slices"
	"testing"

	"gander/service/internal/rig"
	"gander/testdata/support/expect"
)

const otherAnswer = "The jwt refresh used the clock in wombatClock."

// beside returns a goose of the same user's whose data and config are under root.
// Its sessions are numbered as the first one's are.
func beside(g *rig.Goose, root string) *rig.Goose {
	home, other := *g.Home, *g
	home.Env = append(slices.Clone(g.Env), "XDG_DATA_HOME="+g.Path(root+"/data"), "XDG_CONFIG_HOME="+g.Path(root+"/config"))
	other.Home = &home
	return &other
}

// onTheHost makes a goose's hooks see another XDG_DATA_HOME, or none, as a sandbox may.
func onTheHost(g *rig.Goose, data string) {
	g.OnPath(filepath.Dir(g.Write("host/sh", "#!/bin/sh\nXDG_CONFIG_HOME= XDG_DATA_HOME="+data+" exec /bin/sh \"$@\"\n")))
}

func TestAGooseWithItsOwnStoreIsServedFromIt(t *testing.T) {
	bothLoops(t, func(t *testing.T, loop rig.Loop) {
		for name, prepare := range map[string]func(*rig.Goose) *rig.Goose{
			"data and config": func(g *rig.Goose) *rig.Goose { return beside(g, "work") },
			"data": func(g *rig.Goose) *rig.Goose {
				other := beside(g, "work")
				other.Setenv("XDG_CONFIG_HOME", "")
				return other
			},
			"Flatpak": func(g *rig.Goose) *rig.Goose {
				other := beside(g, ".var/app/io.github.block.Goose")
				onTheHost(other, "")
				return other
			},
		} {
			t.Run(name, func(t *testing.T) {
				g, shop := solved(t, rig.New(t), rig.Goose152)
				g.Loop = loop
				other, blog := prepare(g), g.Project("blog")
				first := other.Solve(blog, question, rig.Say(otherAnswer))[0] // it has the id of the session in shop
				expect.Lacks(t, first.All(), canary, "newsletter", shop)

				for range 2 {
					r := other.Ask(rig.Plain, blog, reminder)
					expect.Holds(t, r.System(), otherAnswer)
					expect.Lacks(t, r.All(), canary, shop)
					g.Gander("service", "restart")
				}
				r := g.Ask(rig.Plain, shop, reminder)
				expect.Holds(t, r.System(), canary)
				expect.Lacks(t, r.All(), "wombatClock")
				expect.Holds(t, g.Gander("show", g.Search("wombatClock")), otherAnswer)
				expect.Holds(t, g.Gander("show", g.Search(canary)), answer)
				expect.Equal(t, g.Agents()+other.Agents(), "")
			})
		}
	})
}

func TestAGooseWhoseStoreCannotBeFoundGetsNothing(t *testing.T) {
	for _, c := range []struct {
		loop       rig.Loop
		data, want string
	}{
		{rig.OldLoop, "/sandbox", "put its store at /sandbox/goose"},
		{rig.StateMachine, "/sandbox", "put its store at /sandbox/goose"},
		{rig.StateMachine, "", "a store that gander cannot find"}, // only this loop's prompts name their folder
	} {
		g, shop := solved(t, rig.New(t), rig.Goose152)
		g.Loop = c.loop
		other := beside(g, "hidden")
		other.Setenv("XDG_CONFIG_HOME", "")
		onTheHost(other, c.data)
		expect.Lacks(t, other.Ask(rig.Plain, g.Project("blog"), reminder).All(), canary, "newsletter", shop)
		doctor := g.Try("", "doctor")
		expect.Equal(t, doctor.Status, 1)
		expect.Holds(t, doctor.Stdout, c.want, "Fix: start that goose with")
	}
}
