package pathname

import (
	"path"
	"strings"
)

// cutVolume parts a Windows path into its drive or share, and the rest. Both have forward slashes.
func (s System) cutVolume(name string) (volume, rest string) {
	if !s.Windows {
		return "", name
	}
	name = s.ToSlash(name)
	for _, prefix := range []string{"//?/", "//./", "/??/"} {
		if after, ok := strings.CutPrefix(name, prefix); ok && hasDrive(after) {
			name = after
		} else if ok && strings.HasPrefix(strings.ToUpper(after), "UNC/") {
			name = "//" + after[len("UNC/"):]
		}
	}
	if hasDrive(name) {
		return strings.ToUpper(name[:2]), name[2:]
	}
	if parts := strings.SplitN(name, "/", 5); len(parts) >= 4 && parts[0]+parts[1] == "" && parts[2] != "" {
		volume = strings.Join(parts[:4], "/")
	}
	return volume, name[len(volume):]
}

func hasDrive(name string) bool {
	return len(name) >= 2 && name[1] == ':' && name[0]|' ' >= 'a' && name[0]|' ' <= 'z'
}

// withoutIgnoredEnds cleans what follows a volume of what Windows drops from a name: the
// dots and spaces at its end, and the stream after a colon.
func withoutIgnoredEnds(rest string, shared bool) string {
	if shared {
		rest = "/" + rest
	}
	parts := strings.Split(path.Clean(rest), "/")
	for i, part := range parts {
		name, _, _ := strings.Cut(part, ":")
		if name = strings.TrimRight(name, ". "); name != "" {
			parts[i] = name
		}
	}
	return strings.Join(parts, "/")
}

// OnWindows is what its volumes ignore: case, except where Linux's own files are shared.
func OnWindows(name string) Folding {
	volume, _ := System{Windows: true}.cutVolume(strings.ToLower(name))
	return Folding{Case: !strings.HasPrefix(volume, "//wsl$/") && !strings.HasPrefix(volume, "//wsl.localhost/")}
}
