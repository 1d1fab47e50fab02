package docs

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"go.yaml.in/yaml/v3"
)

var (
	repository = os.DirFS("..")
	localLink  = regexp.MustCompile(`\]\(([^)#:]*)(?:#([^)]+))?\)`)
	heading    = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInSlug  = regexp.MustCompile(`[^\pL\pN _-]`)
)

func TestLinksLeadSomewhere(t *testing.T) { checkLinks(t, repository) }

// A release has only the files that GoReleaser is told of.
func TestLinksLeadSomewhereInEachRelease(t *testing.T) {
	var config struct {
		Archives []struct{ Files []any }
		Packages []struct{ Contents []struct{ Src, Dst string } } `yaml:"nfpms"`
	}
	if err := yaml.Unmarshal(read(t, repository, ".goreleaser.yaml"), &config); err != nil {
		t.Fatal(err)
	}
	t.Run("archive", func(t *testing.T) {
		shipped := fstest.MapFS{}
		for _, entry := range config.Archives[0].Files {
			// The other entries are generated, and no page links to them.
			if pattern, isPlain := entry.(string); isPlain {
				ship(t, shipped, pattern, path.Dir(pattern)+"/")
			}
		}
		checkLinks(t, shipped)
	})
	t.Run("deb", func(t *testing.T) {
		shipped := fstest.MapFS{}
		for _, entry := range config.Packages[0].Contents {
			if below, isDoc := strings.CutPrefix(entry.Dst, "/usr/share/doc/bttui/"); isDoc {
				ship(t, shipped, entry.Src, below)
			}
		}
		checkLinks(t, shipped)
	})
}

// ship copies the repository's files that match a pattern to a path, which is a folder if it ends in a slash.
func ship(t *testing.T, shipped fstest.MapFS, pattern, to string) {
	matches, _ := fs.Glob(repository, pattern)
	if len(matches) == 0 {
		t.Errorf("no file matches %s", pattern)
	}
	for _, match := range matches {
		name := to
		if strings.HasSuffix(to, "/") {
			name = path.Join(to, path.Base(match))
		}
		shipped[name] = &fstest.MapFile{Data: read(t, repository, match)}
	}
}

func checkLinks(t *testing.T, files fs.FS) {
	top, _ := fs.Glob(files, "*.md")
	manual, _ := fs.Glob(files, "docs/*.md")
	if len(top) == 0 || len(manual) == 0 {
		t.Fatal("the README or the manual is missing")
	}
	for _, page := range append(top, manual...) {
		for _, link := range localLink.FindAllStringSubmatch(string(read(t, files, page)), -1) {
			target, anchor := page, link[2]
			if link[1] != "" {
				target = path.Join(path.Dir(page), link[1])
			}
			if _, err := fs.Stat(files, target); err != nil {
				t.Errorf("%s: %v", page, err)
			} else if anchor != "" && !hasHeading(read(t, files, target), anchor) {
				t.Errorf("%s: %s has no heading #%s", page, target, anchor)
			}
		}
	}
}

// hasHeading makes anchors of headings as GitHub does.
func hasHeading(page []byte, anchor string) bool {
	for _, found := range heading.FindAllStringSubmatch(string(page), -1) {
		if strings.ReplaceAll(notInSlug.ReplaceAllString(strings.ToLower(found[1]), ""), " ", "-") == anchor {
			return true
		}
	}
	return false
}

func read(t *testing.T, files fs.FS, name string) []byte {
	text, err := fs.ReadFile(files, name)
	if err != nil {
		t.Fatal(err)
	}
	return text
}
