// Package process holds what each operating system does its own way about
// processes and their users.
package process
