// Command gander gives goose a memory of its earlier sessions.
package main

import (
	"os"

	"gander/service/cli"
)

func main() { os.Exit(cli.Main(os.Args[1:])) }
