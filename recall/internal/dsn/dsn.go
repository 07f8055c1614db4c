// Package dsn writes the addresses of SQLite files.
package dsn

import (
	"net/url"
	"path/filepath"
	"strings"
)

// Of builds an address that is safe for any path, one with ? or # included.
func Of(path, query string) string {
	path = filepath.ToSlash(path)
	if !strings.HasPrefix(path, "/") {
		path = "/" + path // a Windows drive
	}
	return (&url.URL{Scheme: "file", Path: path, RawQuery: query}).String()
}
