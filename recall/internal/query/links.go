package query

import (
	"cmp"
	"slices"
	"strings"

	"gander/recall/token"
)

// link is where a web address stands in a text, and where its last two parts
// start. Those say which page it is. The rest is shared by all of a site's pages.
type link struct{ start, page, end int32 }

func findLinks(text string) (links []link) {
	for at := 0; ; {
		i := strings.Index(text[at:], "://")
		if i < 0 {
			return links
		}
		start := strings.LastIndexFunc(text[:at+i], isBetweenWords) + 1
		address := text[start:]
		if end := strings.IndexAny(address, " \t\r\n)>]\"'`?#"); end >= 0 {
			address = address[:end]
		}
		at = max(start+len(address), at+i+len("://"))
		parts := strings.Split(strings.TrimRight(address, "/.,;:"), "/")
		if len(parts) > 4 { // the scheme, nothing, the host, and a path of two or more
			page := len(strings.Join(parts[:len(parts)-2], "/")) + 1
			links = append(links, link{int32(start), int32(start + page), int32(start + len(address))})
		}
	}
}

// role is what a token is to a link.
type role int

const (
	noRole   role = iota
	siteRole      // it says nothing of which page is meant
	pageRole      // it is the page's name, such as issues/70
)

func roleIn(links []link, t token.Token) role {
	i, _ := slices.BinarySearchFunc(links, t.Start, func(l link, at int32) int { return cmp.Compare(l.end, at+1) })
	switch {
	case i == len(links) || t.Start < links[i].start:
		return noRole
	case t.Start < links[i].page:
		return siteRole
	case t.Start == links[i].page && t.Extra:
		return pageRole
	}
	return noRole
}
