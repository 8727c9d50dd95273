package assets

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"tumbledown/internal/userdir"
)

// artFolders are the names of folders that are part of a kit wherever they are.
var artFolders = []string{"textures", "buffers", "sounds"}

// personalFolders are those that hold all sorts of things, and so are no kit. All paths here are real ones.
type personalFolders struct {
	inboxes []string // where strangers' files land among the user's own
	others  []string
	config  string // the game's, which is hidden on Linux. The editor unpacks levels there.
}

// userDir matches a line of the file in which Linux desktops give their folders' translated names.
var userDir = regexp.MustCompile(`(?m)^XDG_(\w+)_DIR="(.+)"`)

func findPersonalFolders() personalFolders {
	home, _ := os.UserHomeDir() // A server may have none.
	config, _ := os.UserConfigDir()
	p := personalFolders{others: []string{realPath(os.TempDir())}}
	p.config = realPath(userdir.Config())
	if home == "" {
		return p
	}
	p.inboxes = append(p.inboxes, realPath(home))
	translated, _ := os.ReadFile(filepath.Join(config, "user-dirs.dirs"))
	for _, match := range userDir.FindAllStringSubmatch(string(translated), -1) {
		folder := realPath(strings.Replace(match[2], "$HOME", home, 1))
		if match[1] == "DOWNLOAD" {
			p.inboxes = append(p.inboxes, folder)
		} else {
			p.others = append(p.others, folder)
		}
	}
	return p
}

func (p personalFolders) isInbox(folder string) bool {
	return filepath.Base(folder) == "Downloads" || slices.Contains(p.inboxes, folder)
}

func (p personalFolders) has(folder string) bool {
	return p.isInbox(folder) || slices.Contains(p.others, folder) || filepath.Dir(folder) == folder ||
		slices.Contains([]string{"Desktop", "Documents", "Pictures"}, filepath.Base(folder))
}

// admit refuses a file unless it is in the kit of one of some folders. The error is that for the first.
func (p personalFolders) admit(file string, k *kind, folders ...string) (first error) {
	for _, folder := range folders {
		err := p.checkKit(file, k, folder)
		if err == nil {
			return nil
		}
		first = cmp.Or(first, err)
	}
	return first
}

func (p personalFolders) checkKit(file string, k *kind, folder string) error {
	top, climbs := folder, 0
	for ; !isInside(file, top) && filepath.Dir(top) != top; top = filepath.Dir(top) {
		climbs++
	}
	below := isInside(file, folder) && !p.isInbox(folder)
	beside := climbs == 1 && !p.has(folder) && !p.has(top)
	vouched := k == bufferKind && filepath.Dir(file) == folder // by its length
	inKit := below || beside || vouched
	hidden := false
	for _, step := range wayDown(top, filepath.Dir(file)) {
		switch name := filepath.Base(step); {
		case step == p.config:
			hidden = false
			inKit = true
		case strings.HasPrefix(name, "."):
			hidden = true
		case p.has(step):
			inKit = false
		case slices.Contains(artFolders, strings.ToLower(name)):
			inKit = true
		}
	}
	switch {
	case hidden || k != modelKind && strings.HasPrefix(filepath.Base(file), "."):
		return refusal("it is hidden, or in a hidden folder", "move it to where no name starts with a full stop")
	case inKit || k == modelKind || k == levelKind: // These must load as what they are, and may lie anywhere.
		return nil
	}
	return refusal("it is outside the kit of the file that names it",
		`put the two in a folder of their own, or put it in one named "textures", "buffers" or "sounds"`)
}

func isInside(name, folder string) bool {
	relative, err := filepath.Rel(folder, name)
	return err == nil && filepath.IsLocal(relative)
}

// wayDown returns the folders that lead from below top to bottom. On another drive, they start from its root.
func wayDown(top, bottom string) (folders []string) {
	for ; !isInside(top, bottom) && filepath.Dir(bottom) != bottom; bottom = filepath.Dir(bottom) {
		folders = append(folders, bottom)
	}
	slices.Reverse(folders)
	return folders
}
