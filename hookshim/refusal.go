package hookshim

import (
	"cmp"
	"os"

	"gander/hookshim/guard"
)

// refusal returns the reason of the first rule that refuses a tool call.
func refusal(event Event, userRules string, o options) (string, error) {
	file, err := guard.Load(cmp.Or(o.committed, userRules))
	if len(file.Rules) == 0 {
		return "", err
	}
	if o.committed != "" {
		file.Adopt(o.committed)
	}
	call := guard.Call{Dir: event.WorkingDir, Home: o.env.Get("HOME")}
	if call.Dir == "" {
		call.Dir, _ = os.Getwd() // with neither, only rules for all projects apply
	}
	switch input := event.ToolInput; event.Tool() {
	case "shell":
		call.Command = input.Command
	case "write", "edit", "text_editor", "write_file", "edit_file":
		if input.Command != "view" {
			call.Path = ExpandHome(input.Path, call.Home)
		}
	}
	rule, err := file.Refusing(call)
	if rule == nil {
		return "", err
	}
	return "[gander] A guard rule refuses this: " + rule.Reason, nil
}
