//go:build cgo

package gfx

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode"

	"tumbledown/tests/testenv"
)

// variants returns each pass with every set of features that it may be given, and some more.
func variants() (all []variant) {
	const shadowing = fullyMapped | cutOut | rigged
	optional := map[pass]features{
		litPass:       lowQuality - 1,
		vertexLitPass: inClouds | coarse | shaded | mapless | fine | rigged,
		sunShadowPass: shadowing, lampShadowPass: shadowing,
	}
	for p := range pass(len(passes)) {
		for f := range vertexLit {
			if f&^(optional[p]|lowQuality) == 0 {
				f |= when(p == vertexLitPass, vertexLit|lowQuality)
				all = append(all, variant{p, f | when(f&lowQuality != 0, undecoded)})
			}
		}
	}
	return all
}

// shader returns one side of a variant's program, without the features whose words its files never mention.
func (v variant) shader(files string) string {
	text := variant{pass: v.pass}.source(files)
	for bit, word := range featureWords {
		if !strings.Contains(text, word) {
			v.features &^= 1 << bit
		}
	}
	return v.source(files)
}

func TestEveryProgramIsValidGLSL(t *testing.T) {
	validator, folder := testenv.Program(t, "glslangValidator"), t.TempDir()
	validate := func(args ...string) {
		command := exec.Command(validator, args...)
		command.Dir = folder
		output, err := command.CombinedOutput()
		if complaint := regexp.MustCompile(`.*\n?(ERROR|WARNING).*`).Find(output); err != nil || complaint != nil {
			t.Fatalf("%v: %s", err, complaint)
		}
	}
	names := map[string]string{}
	save := func(v variant, files, ending string) string {
		text := v.shader(files)
		if names[text] == "" {
			names[text] = fmt.Sprintf("%s-%b.%s", passes[v.pass].define, v.features, ending)
			testenv.Must(t, os.WriteFile(filepath.Join(folder, names[text]), []byte(text), 0o666))
		}
		return names[text]
	}
	links := map[variant][]string{} // The other features change nothing that passes between the two shaders.
	for _, v := range variants() {
		pair := []string{"-l", save(v, passes[v.pass].vertex, "vert"), save(v, passes[v.pass].fragment, "frag")}
		links[variant{v.pass, v.features & (cutOut | vertexLit)}] = pair
	}
	validate(slices.Collect(maps.Values(names))...)
	for _, pair := range links {
		validate(pair...)
	}
	t.Logf("%d programs have %d shaders, and %d ways to link", len(variants()), len(names), len(links))
}

// The validator lets these through, and so does Mesa.
func TestShadersAreASCIIAndSmoothstepsRise(t *testing.T) {
	smoothstep := regexp.MustCompile(`smoothstep\(([^,]+), ([^,]+),`)
	files, _ := shaders.ReadDir("shaders")
	for _, file := range files {
		text, _ := shaders.ReadFile("shaders/" + file.Name())
		for i, line := range strings.Split(string(text), "\n") {
			if strings.ContainsFunc(line, func(r rune) bool { return r > unicode.MaxASCII || r == '\\' }) {
				t.Errorf("%s:%d has a letter that GLSL 4.10 lacks", file.Name(), i+1)
			}
			for _, call := range smoothstep.FindAllStringSubmatch(line, -1) {
				from, fromErr := strconv.ParseFloat(call[1], 64)
				to, toErr := strconv.ParseFloat(call[2], 64)
				if fromErr == nil && toErr == nil && from >= to || call[2] == "-"+call[1] {
					t.Errorf("%s:%d: the edges of %s… do not rise", file.Name(), i+1, call[0])
				}
			}
		}
	}
}
