//go:build linux

package paddb

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"tumbledown/tests/testenv"
)

const guid = "03000000341200007856000011010000"

var pad = Device{GUID: guid, Buttons: 10, Axes: 4, Hats: 1}

// isolate returns an empty config folder and an empty system.
func isolate(t *testing.T) (config, system string) {
	t.Helper()
	config, system = t.TempDir(), t.TempDir()
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	t.Setenv("XDG_DATA_DIRS", system)
	t.Setenv("SDL_GAMECONTROLLERCONFIG_FILE", "")
	t.Setenv("SDL_GAMECONTROLLERCONFIG", "")
	return config, system
}

func write(t *testing.T, folder, name, text string) string {
	t.Helper()
	path := filepath.Join(folder, name)
	testenv.Must(t, os.MkdirAll(filepath.Dir(path), 0o777))
	testenv.Must(t, os.WriteFile(path, []byte(text), 0o666))
	return path
}

func want(t *testing.T, config string, device Device, fields string) {
	t.Helper()
	d, err := Load(config)
	if got := strings.TrimPrefix(d.Find(device), guid+",Gamepad,"); got != fields || err != nil {
		t.Errorf("got %q (%v), want %q", got, err, fields)
	}
}

func TestAFileIsReadAsPeopleSaveIt(t *testing.T) {
	const typed = "# Linux\r\nxinput,Any,a:b0,\r\n\r\n  0300A1B2341200007856000011010000,Päd, a:b1,lefty:a1~," +
		"dpup:h0.1,+leftx:h0.2,b:b10,crc:b2a1,platform:Linux\r\n" + guid + ",Pad,a:b9,platform:Windows,"
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(typed)
	for name, text := range map[string]string{
		fileName: "\ufeff" + typed, "GameControllerDB.txt.txt": wide, "gamecontrollerdb (1).txt": typed,
	} {
		config, _ := isolate(t)
		write(t, config, name, text)
		want(t, config, pad, "a:b1,lefty:a1~,dpup:h0.1,")
	}
}

func TestThePlayersOwnMappingsOverrideTheSystems(t *testing.T) {
	config, system := isolate(t)
	want(t, config, pad, "")
	write(t, system, "SDL_GameControllerDB/"+fileName, "what?\n"+strings.Replace(guid, "1101", "1001", 1)+",Older,a:b0")
	want(t, config, pad, "a:b0,")
	want(t, config, Device{GUID: guid, Mapped: true}, "")
	write(t, config, fileName, guid+",Pad,a:b1")
	want(t, config, pad, "a:b1,")
	t.Setenv("SDL_GAMECONTROLLERCONFIG_FILE", write(t, t.TempDir(), "pads", guid+",Pad,a:b2"))
	want(t, config, pad, "a:b2,")
	t.Setenv("SDL_GAMECONTROLLERCONFIG", guid+",Pad,a:b3\n"+guid[:28]+"6800,Through another driver,a:b4")
	want(t, config, pad, "a:b3,")
}

func TestABadLineIsNamedAndTheRestIsUsed(t *testing.T) {
	config, _ := isolate(t)
	write(t, config, fileName, "\n<!DOCTYPE html>\n"+guid+",Pad,a:b1")
	d, err := Load(config)
	if err == nil || !strings.Contains(err.Error(), fileName+":2: ") || d.Find(pad) == "" {
		t.Errorf("it found %q, and said %v", d.Find(pad), err)
	}
}
