package osservice

import (
	"encoding/xml"
	"strings"
)

// Definition is what a service manager is told to run.
type Definition struct {
	Name    string
	Program string
	Args    []string
}

// script finds gander on PATH if it has moved, and ends quietly if it is gone.
// It also spares the managers a program path with quotes, which systemd refuses.
const script = `[ -x "$0" ] && exec "$0" "$@"; command -v gander >/dev/null && exec gander "$@"; exit 0`

func (d Definition) commandLine() []string {
	return append([]string{"/bin/sh", "-c", script, d.Program}, d.Args...)
}

// Systemd is the user unit. A daemon that exits 0 was stopped or lost the
// lock, and is not started again. The restart is quicker than a hook's patience,
// so that a racing hook finds this daemon rather than starting its own.
func (d Definition) Systemd() string {
	// A brace is escaped because the unit passes through a template engine.
	escape := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "%", "%%", "$", "$$", "\n", `\n`, "{", `\x7b`)
	words := d.commandLine()
	for i, word := range words {
		words[i] = `"` + escape.Replace(word) + `"`
	}
	return `[Unit]
Description=gander, a memory for goose
StartLimitIntervalSec=30
StartLimitBurst=30

[Service]
ExecStart=` + strings.Join(words, " ") + `
Restart=on-failure
RestartSec=200ms
UMask=0077

[Install]
WantedBy=default.target
`
}

// Launchd is the agent's property list.
func (d Definition) Launchd() string {
	var arguments strings.Builder
	for _, word := range d.commandLine() {
		arguments.WriteString("\t\t<string>")
		_ = xml.EscapeText(&arguments, []byte(word)) // a Builder cannot fail
		arguments.WriteString("</string>\n")
	}
	return `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
<dict>
	<key>Label</key>
	<string>` + d.Name + `</string>
	<key>ProgramArguments</key>
	<array>
` + strings.ReplaceAll(arguments.String(), "{", "&#123;") + `	</array>
	<key>RunAtLoad</key>
	<true/>
	<key>KeepAlive</key>
	<dict>
		<key>SuccessfulExit</key>
		<false/>
	</dict>
	<key>ThrottleInterval</key>
	<integer>1</integer>
	<key>ProcessType</key>
	<string>Interactive</string>
</dict>
</plist>
`
}

// Logon is the command of the Windows logon entry. Windows restarts nothing, so
// it runs a supervisor, and allows 260 characters, so the paths come from the
// installation's file.
func (d Definition) Logon(installation string) string {
	return `"` + d.Program + `" service supervise "` + installation + `"`
}
