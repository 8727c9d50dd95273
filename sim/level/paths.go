package level

import (
	"errors"
	"fmt"
	"path"
	"strings"

	"tumbledown/internal/jsontree"
)

// IsModel reports whether a name is the path of a glTF file.
func IsModel(name string) bool {
	extension := strings.ToLower(path.Ext(name))
	return extension == ".gltf" || extension == ".glb"
}

// fromLevel returns the path from the level's folder of what a file in folder calls name.
func fromLevel(name, folder string) string {
	name = strings.ReplaceAll(name, `\`, "/")
	if path.IsAbs(name) {
		return path.Clean(name)
	}
	return path.Join(folder, name)
}

// ErrNetworkPath is the cause when a level names a file by a path for which [IsNetworkPath] holds.
var ErrNetworkPath = errors.New("it is on another computer, and to open it would send that your login; " +
	"copy it into the level's folder")

// IsNetworkPath reports whether Windows may take a path as another computer's or a device's, as it does
// \\host\share and \??\UNC\host\share. Nothing may open one that a level names, or ask whether it exists.
func IsNetworkPath(name string) bool {
	name = strings.ReplaceAll(name, `\`, "/")
	return strings.HasPrefix(name, "//") || strings.HasPrefix(name, "/??") || strings.HasPrefix(path.Clean(name), "/??")
}

// checkPath catches a network path, and one such as "models\tree.glb", whose single backslash makes an escape.
func checkPath(name string) error {
	if IsNetworkPath(name) {
		return fmt.Errorf("%s: %w", jsontree.Quote(name), ErrNetworkPath)
	}
	if strings.ContainsAny(name, "\b\f\n\r\t") {
		return fmt.Errorf(`in %s a backslash starts an escape; write / or \\ for it`, jsontree.Quote(name))
	}
	return nil
}
