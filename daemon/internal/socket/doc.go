// Package socket listens where only this user can connect: on a Unix socket in a private
// folder, or on Windows on a named pipe.
package socket
