// Package resident keeps an idle process small.
package resident
