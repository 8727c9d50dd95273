package manual

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	link        = regexp.MustCompile(`\B\[[^\]]*\]\(([^)#:]*)(?:#([^)]*))?\)`) // but not Go's f[T](x)
	heading     = regexp.MustCompile(`(?m)^#+ (.*)$`)
	punctuation = regexp.MustCompile(`[^\w -]`)
)

func anchors(page string) (all []string) {
	text, _ := os.ReadFile(page) // What cannot be read has none.
	for _, found := range heading.FindAllStringSubmatch(string(text), -1) {
		all = append(all, strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(found[1]), ""), " ", "-"))
	}
	return all
}

func TestEveryLinkLeadsSomewhereAndEveryPageAndPictureIsLinkedTo(t *testing.T) {
	t.Chdir("../..")
	pages, _ := filepath.Glob("docs/*.md")
	guides, _ := filepath.Glob("docs/guides/*.md")
	internals, _ := filepath.Glob("docs/internals/*.md")
	pages = slices.Concat(pages, guides, internals)
	pictures, _ := filepath.Glob("docs/images/*")
	linked := map[string]bool{}
	for _, page := range append(pages, "README.md", "CHANGELOG.md", "CONTRIBUTING.md") {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		for _, found := range link.FindAllStringSubmatch(string(text), -1) {
			file := filepath.Join(filepath.Dir(page), cmp.Or(found[1], filepath.Base(page)))
			anchor := found[2]
			if _, err := os.Stat(file); err != nil || anchor != "" && !slices.Contains(anchors(file), anchor) {
				t.Errorf("%s: %s leads nowhere", page, found[0])
			}
			linked[file] = linked[file] || page == "README.md" || !slices.Contains(pages, file)
		}
	}
	for _, file := range slices.Concat(pages, pictures) {
		if !linked[file] {
			t.Errorf("%s is not linked to; a page must be from the README", file)
		}
	}
}
