package hookshim

import "gander/hookshim/internal/pathname"

// Pathnames returns the rules by which this system compares paths.
func Pathnames() pathname.System { return pathname.Native }
