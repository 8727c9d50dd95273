package level

import (
	"fmt"
	"path"
	"strings"

	"tumbledown/sim/internal/jsontree"
)

// IsModel reports whether a name is the path of a glTF file.
func IsModel(name string) bool {
	extension := strings.ToLower(path.Ext(name))
	return extension == ".gltf" || extension == ".glb"
}

// fromLevel returns the path from the level's folder of what a file in folder calls name.
func fromLevel(name, folder string) string {
	if name = strings.ReplaceAll(name, `\`, "/"); path.IsAbs(name) {
		return path.Clean(name)
	}
	return path.Join(folder, name)
}

// checkPath catches a Windows path, such as "models\tree.glb", whose single backslash happens to make an escape.
func checkPath(name string) error {
	if strings.ContainsAny(name, "\b\f\n\r\t") {
		return fmt.Errorf(`in %s a backslash starts an escape; write / or \\ for it`, jsontree.Quote(name))
	}
	return nil
}
