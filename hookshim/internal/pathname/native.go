package pathname

import "path/filepath"

func followLinks(name string) (string, bool) {
	resolved, err := filepath.EvalSymlinks(name)
	return resolved, err == nil
}
