package gltf

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"

	"github.com/qmuntal/gltf/ext/specular"
	"github.com/qmuntal/gltf/ext/texturetransform"

	"tumbledown/internal/jsontree"
)

var supportedExtensions = []string{
	"KHR_implicit_shapes", "KHR_lights_punctual", emissiveStrength, unlit, "KHR_mesh_quantization", rigidBodies,
	texturetransform.ExtensionName, gpuInstancing, meshoptEXT, meshoptKHR, dracoMesh, webpTexture,
	specular.ExtensionName,
}

// lookExtension matches those without which a model has the same shape and images.
var lookExtension = regexp.MustCompile(`_(materials?|techniques|packing|lights?|lightmap|environment|xmp|outline|` +
	`edge_visibility|animation_pointer)(_|$)`)

// remedies says what to do about the extensions that are most often required and are not read.
var remedies = map[string]string{
	"KHR_texture_basisu": "convert its KTX2 images with `npx @gltf-transform/cli ktxdecompress in.glb out.glb`, " +
		"which needs KTX-Software, or export the model again with PNG, JPEG or WebP images",
	"EXT_texture_avif": "convert its images with `npx @gltf-transform/cli png in.glb out.glb --formats avif`",
}

func (l *loader) requires(extension string) bool {
	return slices.Contains(l.doc.ExtensionsRequired, extension)
}

// checkRequired refuses a file that requires an extension which is not read, unless that is only of its look.
func (l *loader) checkRequired() error {
	for _, name := range l.doc.ExtensionsRequired {
		switch {
		case slices.Contains(supportedExtensions, name):
		case name == transmission:
			l.omit(false, name+" is drawn as plain transparency, or as opaque where it has a map", "extensionsRequired")
		case lookExtension.MatchString(name) && !physicsExtension.MatchString(name):
			l.omit(false, fmt.Sprintf("%.100q is not read, so the model is drawn without it", name),
				"extensionsRequired")
		default:
			return fmt.Errorf("requires %s, which is not supported; %s",
				name, cmp.Or(remedies[name], "export the model again without it"))
		}
	}
	return nil
}

// unmarshal decodes an extension that the library does not know. An error names the key that is wrong.
func unmarshal[T any](text []byte, into *T) error {
	if json.Unmarshal(text, into) == nil {
		return nil
	}
	return explain(jsontree.FindFault(text, func(part []byte) error { return json.Unmarshal(part, new(T)) }))
}
