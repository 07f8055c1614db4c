//go:build !darwin && !windows

package pathname

// Native is the system that this program runs on.
var Native = System{Resolve: followLinks}
