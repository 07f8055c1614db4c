package install

import (
	_ "embed" // the skill and the recipe
	"path/filepath"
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
