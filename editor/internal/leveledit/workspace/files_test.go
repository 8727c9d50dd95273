package workspace

import (
	"os"
	"slices"
	"strings"
	"testing"

	"tumbledown/tests/testenv"
)

func TestQuittingAsksAboutUnsavedWork(t *testing.T) {
	const question = "Save your changes?"
	r := open(t, crateA)
	r.choose("a")
	r.Press("Delete")
	r.Quit()
	r.answer(question, "Cancel")
	r.check(!r.Request.Quit, "it quits")
	r.Quit()
	r.answer(question, "Save")
	r.check(r.Request.Quit && !strings.Contains(r.read("level.json"), "crate"), "it has not saved and quit")
}

func TestSavingNeverReplacesAFileUnasked(t *testing.T) {
	r := open(t, crateA)
	r.choose("a")
	r.Press("Delete")
	testenv.Must(t, os.WriteFile(r.file("level.json"), []byte(`{"name": "theirs"}`), 0o666))
	testenv.Must(t, os.WriteFile(r.file("other.json"), []byte(`{}`), 0o666))
	r.Press("Ctrl+S")
	r.answer("Save over the other changes?", "Save as…")
	r.giveFile("other")
	r.answer("Replace this file?", "Cancel")
	r.giveFile(` "` + r.file("mine") + `" `)
	r.check(r.read("level.json") == `{"name": "theirs"}` && r.read("other.json") == `{}`, "a file was replaced")
	r.check(r.read("mine.json") == string(r.Level.Text()), "the copy has %q", r.read("mine.json"))
}

func TestTheFileDialogListsWhatFitsAndWalksThroughFolders(t *testing.T) {
	r := open(t)
	testenv.Must(t, os.Mkdir(r.file("more"), 0o777))
	for _, name := range []string{"more/deep.JSON", "notes.txt", ".hidden.json"} {
		testenv.Must(t, os.WriteFile(r.file(name), []byte(`{"entities": [{"name": "deep"}]}`), 0o666))
	}
	r.Press("Ctrl+O")
	wantEntries := func(want ...string) {
		got := r.window.dialog.Files.Entries()
		r.check(slices.Equal(got, want), "it lists %q, want %q", got, want)
	}
	wantEntries("..", "level.json", "more/")
	r.window.dialog.Files.Choose("more/")
	wantEntries("..", "deep.JSON")
	r.window.dialog.Files.Choose("..")
	r.giveFile("more")
	r.giveFile("deep.JSON")
	r.check(r.exists("deep"), "it has opened %s", r.Level.Path)
	r.Press("Ctrl+O")
	r.giveFile("missing.json")
	r.wantToast("missing.json")
	r.Drop([]string{"song.mp3"})
	r.wantToast("song.mp3: drop a")
}

func TestASavedPrefabIsOfferedAndALevelIsExported(t *testing.T) {
	r := open(t, crateA, crateB)
	r.choose("a", "b")
	r.run("as a prefab")
	r.giveFile("pair")
	own := r.Catalog("")[0]
	r.check(own.Name == "prefabs" && r.Tool == PlaceTool && own.Items[0] == r.Item, "the catalog has %v", own)
	r.Press("Ctrl+E")
	r.giveFile("gift")
	r.check(strings.HasPrefix(r.read("gift.tumble"), "PK"), "there is no pack: %v", r.Toasts)
}

func TestPlayingOffersToKeepWhatWasTuned(t *testing.T) {
	r := open(t)
	r.Press("F6")
	r.check(r.Request.Host, "it does not host")
	r.Press("F5")
	r.check(!r.Request.Host && strings.Contains(string(r.Request.Play.Text), `"camera"`), "it starts elsewhere")
	tuned := `{"configs": {"movement": {"walk_speed": 6, "jump_height": 2}}}`
	played, err := r.options.Game.FromText("played.json", []byte(tuned)).Load(0)
	testenv.Must(t, err)
	r.Return(played, []string{"config.movement.walk_speed", "config.movement.jump_height"})
	for i, tuning := range r.window.dialog.Tunings {
		r.window.dialog.Tunings[i].Keep = tuning.JSON == "6"
	}
	r.answer("Keep what you tuned in play?", "Keep")
	r.want("", "configs.movement", `{"walk_speed": 6}`)
}

func TestABrokenLevelIsNotPlayed(t *testing.T) {
	r := open(t, `{"name": "odd", "prefab": "no such thing"}`)
	r.Press("Tab F6")
	r.wantToast("cannot be played")
	r.check(r.Request == Request{} && !r.HidePanels, "it asks for %+v, or hides the problems", r.Request)
}

func TestAChangeOutsideWaitsForTheSecondClickOfAJoint(t *testing.T) {
	r := open(t, crateA, crateB)
	r.Press("J")
	r.Click(r.at(-3, 0.5, 2))
	testenv.Must(t, os.WriteFile(r.Level.Path, []byte(`{"entities": [`+floor+","+crateB+`]}`), 0o666))
	r.Input.Seconds = 1
	r.Click(r.at(3, 0.5, 2))
	r.want("a", "components.joints.0.to", `"b"`)
	r.answer("Another program has changed the file", "Keep mine")
}

func TestAPackIsNotOfferedAPlaceAmongTheGamesOwnCrags(t *testing.T) {
	r := open(t)
	home, err := os.UserHomeDir()
	testenv.Must(t, err)
	testenv.Must(t, r.Level.SaveAs(r.file("crags/mill.json")))
	r.Press("Ctrl+E")
	folder := r.window.dialog.Files.Folder
	r.check(folder == home, "it would go in %s", folder)
}
