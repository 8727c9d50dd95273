package assets_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"tumbledown/tests/simtest"
	"tumbledown/tests/testenv"
)

func TestAWholePathIsHiddenInALevelThatEndsInAComment(t *testing.T) {
	model := modelFile(t, `"nodes": [{}]`)
	text := fmt.Appendf(nil, `{"entities": [{"prefab": %q}]} // the end`, model)
	opened := simtest.Tumbledown().FromText(filepath.Join(filepath.Dir(model), "level.json"), text)
	shared, _, err := opened.LoadAnonymous(0)
	testenv.Must(t, err)
	if got := string(shared.Text); !strings.HasSuffix(got, `"(folder 1)/model.gltf"}]} // the end`) {
		t.Errorf("others would get %s", got)
	}
}
