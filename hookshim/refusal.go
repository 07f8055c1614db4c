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
	dir, home := event.WorkingDir, o.env.Get("HOME")
	if dir == "" {
		dir, _ = os.Getwd() // with neither, only rules for all projects apply
	}
	for _, call := range calls(event) {
		call.Dir, call.Home, call.Path = dir, home, ExpandHome(call.Path, home)
		rule, broken := file.Refusing(call)
		if rule != nil {
			return "[gander] A guard rule refuses this: " + rule.Reason, nil
		}
		err = cmp.Or(err, broken)
	}
	return "", err
}

// calls lists the commands and the writes that can be seen in a tool call.
func calls(event Event) []guard.Call {
	switch input := event.ToolInput; event.Tool() {
	case "shell":
		return []guard.Call{{Command: input.Command}}
	case "write", "edit", "text_editor", "write_file", "edit_file":
		if input.Command != "view" {
			return []guard.Call{{Path: input.Path}}
		}
	case "execute_typescript", "execute_javascript":
		return scriptCalls(input.Code)
	}
	return nil
}
