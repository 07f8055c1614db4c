package cli

import (
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"gander/hookshim"
)

// usageError is a command line that parses but makes no sense.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// needs requires an argument that is not blank, and names it.
func needs(what string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if strings.TrimSpace(strings.Join(args, "")) == "" {
			return fmt.Errorf("%s needs %s", cmd.Name(), what)
		}
		return nil
	}
}

// needsOne requires exactly one argument, and names it.
func needsOne(what string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) > 1 {
			return fmt.Errorf("%s takes only %s", cmd.Name(), what)
		}
		return needs(what)(cmd, args)
	}
}

var errAllAndProject = usagef("--all and --project exclude each other")

// textOf joins arguments, or for a lone - reads standard input, up to a little
// past the longest text that the daemon takes.
func textOf(args []string) (string, error) {
	if text := strings.Join(args, " "); text != "-" {
		return text, nil
	}
	piped, err := io.ReadAll(io.LimitReader(os.Stdin, hookshim.MaxPrompt+1))
	if err != nil {
		return "", fmt.Errorf("reading standard input: %w", err)
	}
	return string(piped), nil
}
