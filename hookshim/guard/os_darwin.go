package guard

import "syscall"

func changed(info *syscall.Stat_t) int64 { return info.Ctimespec.Nano() }
