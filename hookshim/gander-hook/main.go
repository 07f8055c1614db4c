//go:debug updatemaxprocs=0

// Command gander-hook is the shim that goose runs for each hook event.
package main

import (
	"os"
	"time"

	"gander/hookshim"
)

func main() {
	time.AfterFunc(hookshim.HookLimit, func() { os.Exit(0) })
	os.Exit(hookshim.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
