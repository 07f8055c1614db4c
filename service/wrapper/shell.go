package wrapper

// Shells are those that Function knows.
func Shells() []string { return []string{"bash", "zsh", "fish", "powershell"} }

// Function returns a shell function that sends plain goose through the wrapper,
// and that still starts goose once gander is gone.
func Function(shell string) string {
	switch shell {
	case "fish":
		return `function goose --wraps goose --description 'goose, through gander'
    if command -q gander
        command gander goose $argv
    else
        command goose $argv
    end
end
`
	case "powershell":
		return `function goose {
    $program, $lead = 'gander', @('goose')
    if (-not (Get-Command gander -CommandType Application -ErrorAction SilentlyContinue)) {
        $program, $lead = @(Get-Command goose -CommandType Application)[0].Source, @()
    }
    if ($MyInvocation.ExpectingInput) { $input | & $program @lead @args } else { & $program @lead @args }
}
`
	}
	// With the keyword, an alias of the same name is not expanded here.
	return `function goose {
    if command -v gander >/dev/null 2>&1; then
        command gander goose "$@"
    else
        command goose "$@"
    fi
}
`
}
