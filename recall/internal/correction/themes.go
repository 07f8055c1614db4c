package correction

import (
	"slices"

	"gander/recall/internal/theme"
)

// themes lists those of a phrase's words.
func (p phrase) themes() (all phrase) {
	for _, term := range p {
		if own := theme.Of(term).Term; own != 0 && !slices.Contains(all, own) {
			all = append(all, own)
		}
	}
	return all
}

// themed is its telling words, and their themes.
func (p phrase) themed() phrase { return append(p.telling(), p.themes()...) }
