package levels_test

import (
	"path/filepath"
	"strings"
	"testing"

	"tumbledown/app/internal/levels"
	"tumbledown/internal/safefile"
	"tumbledown/tests/simtest"
	"tumbledown/tests/testenv"
)

func TestOnesOwnCragsJoinAClimbUnlessItsSeedIsShared(t *testing.T) {
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	game := simtest.Tumbledown()
	yard, err := game.Open("crag_yard")
	testenv.Must(t, err)
	testenv.Must(t, safefile.Write(filepath.Join(levels.OwnCrags(), "mine.json"), yard.Text))
	testenv.Must(t, safefile.Write(filepath.Join(levels.OwnCrags(), "broken.json"), []byte("{")))

	var warnings []string
	warn := func(err error) { warnings = append(warnings, err.Error()) }
	random, err := levels.Climb{}.Open(game, warn)
	testenv.Must(t, err)
	if text := string(random.Text); !strings.Contains(text, `"crag_yard","mine.json"`) ||
		strings.Contains(text, "broken") {
		t.Errorf("the climb is %s", text)
	}
	shared, err := levels.Climb{Seed: new(uint64(7))}.Open(game, warn)
	testenv.Must(t, err)
	if strings.Contains(string(shared.Text), "mine") || len(warnings) != 1 ||
		!strings.Contains(warnings[0], "broken.json:1") {
		t.Errorf("the climb is %s, after the warnings %q", shared.Text, warnings)
	}
}
