package install

import (
	"crypto/sha256"
	_ "embed" // the skill and the recipe
	"encoding/hex"
	"path/filepath"
	"slices"
	"strings"

	"gander/daemon/userfile"
)

//go:embed assets/SKILL.md
var skillText string

// goose pastes the query into the recipe before parsing it. In a block scalar
// of fixed indentation, quotes, colons, braces and line ends are all just text.
//
//go:embed assets/recipe.yaml
var recipeText string

const recipeFile = "recipe.yaml"

func (w Wiring) skillPath() string {
	return filepath.Join(w.Layout.Skills, "gander-history", "SKILL.md")
}

func (w Wiring) recipePath() string { return filepath.Join(w.pluginDir(), recipeFile) }

// asset is a file of gander's that the user may edit.
type asset struct{ path, what, text string }

func (w Wiring) assets() []asset {
	return []asset{{w.skillPath(), "skill", skillText}, {w.recipePath(), "/gander command", recipeText}}
}

// shipped has the digest of each skill and recipe that gander has ever installed. A file
// with any other text has been edited, and is the user's.
var shipped = []string{"cd656e694a507500", "af6428d5e2d51f12", "ef651d34e1c086a3"}

// digest is the same however an editor has saved a text's line ends.
func digest(text string) string {
	sum := sha256.Sum256([]byte(strings.Join(strings.Fields(strings.TrimPrefix(text, userfile.BOM)), " ")))
	return hex.EncodeToString(sum[:8])
}

// keepsEdited reports whether a skill or recipe is one that the user has edited, and notes that
// it stays. With installed, one that has lost gander's mark counts too.
func (p *Plan) keepsEdited(path, advice string, installed bool) bool {
	now, err := userfile.Read(path)
	if err != nil || strings.TrimSpace(now.Text) == "" || slices.Contains(shipped, digest(now.Text)) || !installed && !isOurs(now, pluginMark) {
		return false
	}
	p.Notes = append(p.Notes, "You have edited "+path+", so it was kept. "+advice)
	return true
}
