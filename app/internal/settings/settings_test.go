package settings

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"tumbledown/app/internal/controls"
	"tumbledown/app/internal/jsonfile"
	"tumbledown/app/internal/sound"
	"tumbledown/gfx"
	"tumbledown/sim/action"
	"tumbledown/tests/testenv"
)

func folderWith(t *testing.T, text string) string {
	t.Helper()
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "settings.json"), []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return folder
}

func read(folder, name string) string {
	text, _ := os.ReadFile(filepath.Join(folder, name))
	return string(text)
}

func open(t *testing.T, folder string) *File {
	t.Helper()
	f, err := Open(folder)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func TestWhatIsSavedIsReadAgain(t *testing.T) {
	for _, folder := range []string{
		filepath.Join(t.TempDir(), "new"),
		folderWith(t, `{"Video": {"SHAKE": true}, "sound": {"friends": {"ADA": {"volume": 2}}}}`),
	} {
		f := open(t, folder)
		f.Name = `Åsa "100%" ##`
		f.Video.Quality = new(gfx.Medium)
		f.Video.Shake = false
		f.Controls.Bindings = controls.Bindings{"jump": {'\\', controls.PadA}, "pause": {}}
		f.Sound.SetFriend("Ada", sound.Friend{Volume: 0.5, Muted: true})
		if err := f.Save(); err != nil {
			t.Fatal(err)
		}
		if again := open(t, folder); !reflect.DeepEqual(again.Settings, f.Settings) {
			t.Errorf("saved %+v\nread  %+v", f.Settings, again.Settings)
		}
	}
}

func TestAFileAsPeopleTypeItIsReadAndKeepsItsComments(t *testing.T) {
	const typed = "\ufeff// mine\r\n{\r\n\"NAME\": \"Ada\", // me\r\n\"controls\": {\"Bindings\": {\"Jump\": " +
		"[\"Right Click\",],},},\r\n\"input_delay\": 2.0} // the end"
	folder := folderWith(t, typed)
	f, want := open(t, folder), Defaults()
	want.InputDelay = 2
	want.Name = "Ada"
	want.Controls.Bindings["jump"] = []controls.Input{controls.MouseLeft + 1}
	if err := f.Save(); err != nil || !reflect.DeepEqual(f.Settings, want) || read(folder, "settings.json") != typed {
		t.Fatalf("it reads as %+v, and unchanged it is saved as %q (%v)",
			f.Settings, read(folder, "settings.json"), err)
	}
	f.Name = "Bo"
	if err := f.Save(); err != nil ||
		!strings.HasPrefix(read(folder, "settings.json"), "// mine\n{\n\"NAME\": \"Bo\", // me\n") {
		t.Errorf("changed, it is saved as %q (%v)", read(folder, "settings.json"), err)
	}
}

func TestAChangeIsSavedInAFileOfCommentsOrWithAKeyTwice(t *testing.T) {
	for _, typed := range []string{"// mine", "// mine\n" + `{"name": "Ada", "NAME": "Cy"}`} {
		folder := folderWith(t, typed)
		f := open(t, folder)
		f.Name = "Bo"
		testenv.Must(t, f.Save())
		if text := read(folder, "settings.json"); open(t, folder).Name != "Bo" ||
			!strings.HasPrefix(text, "// mine\n{") {
			t.Errorf("%s is saved as %s", typed, text)
		}
	}
}

func TestABrokenFileIsReportedAndSetAside(t *testing.T) {
	for text, want := range map[string]string{
		"{\n\"name\": \"Ada\"\n\"x\"": "settings.json:3: not valid JSON: " +
			"invalid character",

		"{\n\"video\": {\"shake\": true,\n\"field_of_view\": 500}}": `settings.json:3: "video": "field_of_view": ` +
			`500 is not from 45 to 110`,
		"{\n\"name\": \"Ren\xe9\"}":  "settings.json:2: this text is not UTF-8",
		`{“name”: “Ada”}`:            "use the straight double quote",
		`{"relay": "a b"}`:           `the relay "a b" names no machine`,
		`{"input_delay": 1.5}`:       `"input_delay": want a whole number, got number 1.5`,
		`{"video": {"quality": 2}}`:  `"quality": want a string, got number`,
		strings.Repeat("[", 100_000): "nested more than 64 deep",
		"{\n\"name\": 7}": `settings.json:2: "name": ` +
			`want a string, got number`,
		`{"controls": {"bindings": {"jump": ["spcae"]}}}`: `settings.json:1: "controls": "bindings": ` +
			`"jump": "spcae" is no key`,
		`[]`: "settings.json:1: want an object, got array",
	} {
		folder := folderWith(t, text)
		if err := os.WriteFile(filepath.Join(folder, "settings.broken-1.json"), []byte("earlier"), 0o666); err != nil {
			t.Fatal(err)
		}
		f, err := Open(folder)
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), folder) ||
			!reflect.DeepEqual(f.Settings, Defaults()) {
			t.Errorf("%s gave %v, want %s", text, err, want)
		}
		f.Name = "Bo"
		if err := f.Save(); err != nil || read(folder, "settings.broken-2.json") != text ||
			read(folder, "settings.broken-1.json") != "earlier" {
			t.Errorf("%s was not kept (%v)", text, err)
		}
	}
}

func TestALaterVersionsFileIsLeftAlone(t *testing.T) {
	const later = `{"format": 2.0, "hats": true}`
	folder := folderWith(t, later)
	f, err := Open(folder)
	f.Name = "Bo"
	if err == nil || !strings.Contains(err.Error(), "later version") ||
		f.Save() != nil || read(folder, "settings.json") != later {
		t.Errorf("it gave %v, and the file is now %s", err, read(folder, "settings.json"))
	}
}

func TestAnUnknownKeyIsReportedAndLosesNothing(t *testing.T) {
	const typed = "{\"name\": \"Ada\",\n\"video\": {\"shkae\": [1], \"vsync\": false}"
	folder := folderWith(t, typed+"}")
	f, err := Open(folder)
	if err == nil || !strings.Contains(err.Error(), `settings.json:2: "video": "shkae": unknown field`) ||
		f.Name != "Ada" || f.Video.VSync {
		t.Errorf("it gave %v, and reads as %+v", err, f.Settings)
	}
	f.Hints = false
	if f.Save() != nil || !strings.HasPrefix(read(folder, "settings.json"), strings.TrimSuffix(typed, "}")) {
		t.Errorf("it is saved as %s", read(folder, "settings.json"))
	}
	if again, _ := Open(folder); !reflect.DeepEqual(again.Settings, f.Settings) {
		t.Errorf("saved %+v\nread  %+v", f.Settings, again.Settings)
	}
}

func TestWhatIsTypedWhileTheGameRunsIsNotOverwritten(t *testing.T) {
	saveOver := func(typed string) (folder string, err error) {
		folder = folderWith(t, `{"name": "Ada"}`)
		f := open(t, folder)
		if err := os.WriteFile(filepath.Join(folder, "settings.json"), []byte(typed), 0o666); err != nil {
			t.Fatal(err)
		}
		f.Hints = false
		return folder, f.Save()
	}
	if folder, err := saveOver(`{"name": "Bo"}`); err != nil || open(t, folder).Name != "Bo" || open(t, folder).Hints {
		t.Errorf("a good file is now %s (%v)", read(folder, "settings.json"), err)
	}
	if folder, err := saveOver(`{"name": "Bo`); err == nil ||
		read(folder, "settings.broken-1.json") != `{"name": "Bo` || open(t, folder).Name != "Ada" {
		t.Errorf("a broken file is now %s (%v)", read(folder, "settings.json"), err)
	}
	if folder, err := saveOver(`{"format": 2}`); err == nil || read(folder, "settings.json") != `{"format": 2}` {
		t.Errorf("a later version's file is now %s (%v)", read(folder, "settings.json"), err)
	}
}

func TestAFileThatCannotBeReadOrWrittenIsLeftAlone(t *testing.T) {
	huge := "{}" + strings.Repeat(" ", jsonfile.MaxBytes)
	folder := folderWith(t, huge)
	f, err := Open(folder)
	f.Name = "Bo"
	if err == nil || !strings.Contains(err.Error(), "will not be saved") ||
		f.Save() != nil || read(folder, "settings.json") != huge {
		t.Errorf("one that is too large gave %v, or was changed", err)
	}
	folder = folderWith(t, "{}")
	if err := os.Chmod(filepath.Join(folder, "settings.json"), 0o444); err != nil {
		t.Fatal(err)
	}
	f = open(t, folder)
	f.Name = "Bo"
	if f.Save() == nil || read(folder, "settings.json") != "{}" {
		t.Errorf("one that is read-only is now %s", read(folder, "settings.json"))
	}
}

func TestAnIdentityLastsAndIsOneFoldersOwn(t *testing.T) {
	folder := t.TempDir()
	if first, again, other := Identity(folder), Identity(folder), Identity(t.TempDir()); first != again ||
		first == other {
		t.Errorf("one folder gave %q and %q, and another %q", first, again, other)
	}
}

func TestAFriendKeptByNameMovesToTheirID(t *testing.T) {
	folder := folderWith(t, `{"sound": {"friends": {"Ada": {"muted": true}, /* loud */ "Bo": {"volume": 0.25}}}}`)
	for i, name := range []string{"Bo", "Ada"} {
		f := open(t, folder)
		if len(f.Sound.Friends) != 2-i || f.Sound.Chosen() {
			t.Errorf("before %s is met, it has %+v", name, f.Sound)
		}
		f.Sound.Meet("id of "+name, name)
		testenv.Must(t, f.Save())
	}
	f := open(t, folder)
	ada, bo := f.Sound.Meet("id of Ada", "Bo"), f.Sound.Meet("id of Bo", "Cy")
	if len(f.Sound.Friends) != 0 || !ada.Muted || bo.Volume != 0.25 {
		t.Errorf("it has %+v", f.Sound)
	}
}

func TestAnotherProgramsBindingIsKeptThroughAReset(t *testing.T) {
	folder := folderWith(t, `{"controls": {"bindings": {"Jump": ["j"], /* mine */ "Hook": ["g"]}}}`)
	f := open(t, folder)
	keymap, err := controls.NewKeymap(action.List{{Name: "jump"}}, &f.Controls)
	testenv.Must(t, err)
	keymap.Reset()
	testenv.Must(t, f.Save())
	want := controls.Bindings{"hook": {'G'}}
	if text := read(folder, "settings.json"); !reflect.DeepEqual(open(t, folder).Controls.Bindings, want) ||
		!strings.Contains(text, `/* mine */ "Hook": ["g"]`) {
		t.Errorf("it is saved as %s", text)
	}
}
