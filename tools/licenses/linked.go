package main

import (
	"debug/buildinfo"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// bundled is the work that a package carries beside its module's own: C and C++ code, and fonts.
// Files are relative to the module.
var bundled = map[string][]notice{
	"github.com/AllenDang/cimgui-go/imgui": {
		{title: "Dear ImGui", file: "cwrappers/imgui/LICENSE.txt"},
		{
			title: "stb, in Dear ImGui", file: "cwrappers/imgui/imstb_truetype.h",
			from: "This software is available under 2 licenses", until: "*/",
		},
		{
			title: "The ProggyClean font, in Dear ImGui", file: "cwrappers/imgui/imgui_draw.cpp",
			from: "// Copyright (c) 2004, 2005 Tristan Grimmer", until: "//--",
		},
	},
	"github.com/AllenDang/cimgui-go/imguizmo": {{title: "ImGuizmo", file: "cwrappers/ImGuizmo/LICENSE"}},
	"github.com/AllenDang/cimgui-go/implot":   {{title: "ImPlot", file: "cwrappers/implot/LICENSE"}},
	"github.com/gen2brain/malgo": {
		{
			title: "miniaudio", file: "miniaudio.h",
			from: "This software is available as a choice of the following licenses", until: "*/",
		},
	},
	"github.com/go-gl/gl/v4.1-core/gl": {
		{
			title: "The OpenGL registry", file: "v4.1-core/gl/package.go",
			from: "// Copyright (c) 2010 Khronos Group", until: "// Package gl",
		},
	},
	"github.com/go-gl/glfw/v3.3/glfw":         {{title: "GLFW", file: "glfw/LICENSE.md"}},
	"golang.org/x/image/font/gofont/gomedium": {{title: "The Go fonts", file: "font/gofont/ttfs/README"}},
}

var noticeName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents)(\.txt|\.md)?$`)

// linkedInto finds the notices of Go itself and of each package in a program.
func linkedInto(program string) ([]notice, error) {
	info, err := buildinfo.ReadFile(program)
	if err != nil {
		return nil, err
	}
	var asBuilt []string
	for _, setting := range info.Settings {
		switch setting.Key {
		case "GOOS", "GOARCH", "CGO_ENABLED":
			asBuilt = append(asBuilt, setting.Key+"="+setting.Value)
		case "-tags":
			asBuilt = append(asBuilt, "GOFLAGS=-tags="+setting.Value)
		}
	}
	root, err := askGo(nil, "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	const format = "{{with .Module}}{{if not .Main}}{{$.ImportPath}}\t{{.Path}}\t{{.Version}}\t{{.Dir}}{{end}}{{end}}"
	packages, err := askGo(asBuilt, "list", "-deps", "-buildvcs=false", "-f", format, info.Path)
	if err != nil {
		return nil, err
	}
	notices := []notice{
		{title: "Go " + strings.TrimPrefix(info.GoVersion, "go"), file: filepath.Join(root[0], "LICENSE")},
	}
	for _, line := range packages {
		fields := strings.Split(line, "\t")
		found, err := module{fields[1], fields[2], fields[3]}.notices(fields[0])
		if err != nil {
			return nil, err
		}
		notices = append(notices, found...)
	}
	slices.SortFunc(notices, func(a, b notice) int { return strings.Compare(a.title, b.title) })
	return slices.Compact(notices), nil
}

func askGo(environment []string, args ...string) (lines []string, err error) {
	command := exec.Command("go", args...)
	command.Env = append(os.Environ(), environment...)
	command.Stderr = os.Stderr
	output, err := command.Output()
	return strings.FieldsFunc(string(output), func(r rune) bool { return r == '\n' }), err
}

type module struct{ path, version, folder string }

// notices returns those that cover one of the module's packages:
// in its folder, in any above that, and of what it bundles.
func (m module) notices(imported string) (found []notice, err error) {
	for inner := path.Clean("." + strings.TrimPrefix(imported, m.path)); inner != ".."; inner = path.Join(inner, "..") {
		entries, err := os.ReadDir(filepath.Join(m.folder, inner))
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			if file := path.Join(inner, entry.Name()); noticeName.MatchString(entry.Name()) {
				found = append(found, notice{
					title: fmt.Sprintf("%s %s: %s", m.path, m.version, file), file: filepath.Join(m.folder, file),
				})
			}
		}
	}
	if len(found) == 0 {
		return nil, fmt.Errorf("%s has no licence file in %s", imported, m.folder)
	}
	for _, n := range bundled[imported] {
		n.file = filepath.Join(m.folder, n.file)
		found = append(found, n)
	}
	return found, nil
}
