// Package paddb reads gamepads' mappings in SDL's format, from the player's files and the system's.
// It knows nothing of GLFW but the lines that it takes, and imports only safefile and xdg.
package paddb

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"tumbledown/app/internal/window/xdg"
	"tumbledown/internal/problem"
	"tumbledown/internal/safefile"
)

const (
	fileName = "gamecontrollerdb.txt"
	maxBytes = 16 << 20
)

// Database is the mappings for this system. A later one overrides an earlier.
type Database []mapping

type mapping struct {
	guid   string // as GLFW makes it
	fields []string
}

// Load reads the system's files, and then the player's: those in a folder, and what SDL's variables give.
// Its error says what is wrong with the player's, and the rest is still of use.
func Load(folder string) (Database, error) {
	var d Database
	for _, path := range systemFiles() {
		_ = d.read(path) // Most are not there, and none is the player's to mend.
	}
	var faults []error
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries { // Browsers and Notepad add to the name.
		name := strings.ToLower(entry.Name())
		if strings.HasPrefix(name, "gamecontrollerdb") && strings.HasSuffix(name, ".txt") {
			faults = append(faults, d.read(filepath.Join(folder, entry.Name())))
		}
	}
	if path := os.Getenv("SDL_GAMECONTROLLERCONFIG_FILE"); path != "" {
		faults = append(faults, d.read(path))
	}
	faults = append(faults, d.parse("SDL_GAMECONTROLLERCONFIG", os.Getenv("SDL_GAMECONTROLLERCONFIG")))
	return d, errors.Join(faults...)
}

// systemFiles returns where distributions put the file, and last the place beside the program.
func systemFiles() (paths []string) {
	places := []string{"", "gamecontrollerdb", "SDL_GameControllerDB", "sdl2-gamecontrollerdb", "sdlcontrollerdb"}
	for _, folder := range slices.Backward(xdg.DataFolders()) {
		for _, place := range places {
			paths = append(paths, filepath.Join(folder, place, fileName))
		}
	}
	if program, err := os.Executable(); err == nil {
		paths = append(paths, filepath.Join(filepath.Dir(program), fileName))
	}
	return paths
}

func (d *Database) read(path string) error {
	text, err := safefile.ReadText(path, maxBytes)
	if err != nil {
		return err
	}
	return d.parse(path, string(text))
}

var guidPattern = regexp.MustCompile(`^[0-9a-f]{32}$`)

// parse takes every good line, and returns the fault of the first bad one.
func (d *Database) parse(name, text string) (fault error) {
	for i, line := range strings.Split(text, "\n") {
		fields := strings.Split(strings.ToLower(line), ",")
		for n := range fields {
			fields[n] = strings.TrimSpace(fields[n])
		}
		switch guid := fields[0]; {
		case guid == "" || guid[0] == '#' || guid == "xinput" || guid == "hidapi" || guid == "default":
		case !guidPattern.MatchString(guid) || len(fields) < 3:
			const hint = "this is no gamepad mapping, which is 32 hex digits, a name and the buttons; it is passed over"
			fault = cmp.Or(fault, problem.Place{File: name, Line: i + 1}.Errorf("%s", hint))
		case !slices.ContainsFunc(fields[2:], namesAnotherSystem):
			*d = append(*d, mapping{guid[:4] + "0000" + guid[8:], fields[2:]}) // SDL puts a checksum of the name there.
		}
	}
	return fault
}

func namesAnotherSystem(field string) bool {
	systems := map[string]string{"linux": "linux", "windows": "windows", "mac os x": "darwin", "macos": "darwin"}
	platform, named := strings.CutPrefix(field, "platform:")
	return named && systems[platform] != runtime.GOOS
}

// Device is a joystick.
type Device struct {
	GUID                string
	Buttons, Axes, Hats int
	Mapped              bool // GLFW has a mapping of its own for it
}

// Find returns the line to give GLFW for a device, or "".
// As in SDL, one that has no mapping at all takes that of another version of the same product.
func (d Database) Find(device Device) string {
	if len(device.GUID) != 32 {
		return ""
	}
	var similar string
	for _, m := range slices.Backward(d) {
		versionless := m.guid[:24] + device.GUID[24:28] + m.guid[28:]
		if m.guid == device.GUID {
			return m.line(device)
		} else if versionless == device.GUID && similar == "" && !device.Mapped {
			similar = m.line(device)
		}
	}
	return similar
}

var elementPattern = regexp.MustCompile(`^[a-z]+:[+-]?([abh])(\d+)(?:\.\d+)?~?$`)

// line leaves out the name, half axes as outputs, and what the device lacks. GLFW could refuse it for any of them.
func (m mapping) line(device Device) string {
	counts := map[string]int{"b": device.Buttons, "a": device.Axes, "h": device.Hats}
	line := device.GUID + ",Gamepad,"
	for _, field := range m.fields {
		if parts := elementPattern.FindStringSubmatch(field); parts != nil {
			if index, _ := strconv.Atoi(parts[2]); index < counts[parts[1]] {
				line += field + ","
			}
		}
	}
	return line
}
