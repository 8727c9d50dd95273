//go:build cgo

package panels

import (
	"cmp"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/assets"
	"tumbledown/editor/internal/document"
	"tumbledown/editor/internal/leveledit"
	"tumbledown/editor/internal/panel"
	"tumbledown/editor/internal/viewport"
	"tumbledown/internal/ui"
)

// browser is the item that can be placed, with its pictures.
type browser struct {
	search  string
	carried bool // a tile is being dragged over the world

	categories []category
	files      *assets.Level    // that the pictures are of
	version    document.Version // that the categories are of

	thumbnail Thumbnailer
	preview   *leveledit.Preview
	pictures  map[leveledit.Item]*picture
	painted   bool // one picture a frame is all that it takes time for
}

type category struct {
	name string
	item []leveledit.Item
}

type picture struct {
	texture uint32 // zero if there is nothing to see
	current bool
}

var (
	gamePrefabs = strings.Fields("spawn enemy dummy key lock door goal crate barrel light_bulb jump_pad blade platform rope_bridge wrecking_ball")
	notPlaced   = strings.Fields("character player kcc_player ragdoll player_ragdoll enemy_ragdoll")
)

func (s *Window) categories() []category {
	b := &s.browser
	if b.files != s.ed.Files {
		var err error
		if b.preview, err = s.ed.NewPreview(); s.Warn(err) {
			b.preview = nil
		}
		for item, picture := range b.pictures {
			picture.current = picture.current && !strings.Contains(item.Prefab, ".")
		}
		b.files = s.ed.Files
		b.categories = nil
	}
	if b.categories != nil && (b.version == s.ed.Version() || s.ed.Dragging()) {
		return b.categories
	}
	own := category{name: "Your own"}
	game := category{name: "Game"}
	kit := category{name: "Kit"}
	course := category{name: "Course"}
	add := func(to *category, prefabs ...string) {
		for _, prefab := range prefabs {
			to.item = append(to.item, leveledit.PrefabItem(prefab))
		}
	}
	add(&own, s.ed.OwnPrefabs()...)
	add(&game, gamePrefabs...)
	for _, name := range s.ed.Files.BuiltIn() {
		switch first, _, _ := strings.Cut(name, "_"); {
		case slices.Contains(gamePrefabs, name) || slices.Contains(notPlaced, name):
		case first == "sign" || first == "slope" || first == "steps" || strings.HasSuffix(name, "_zone"):
			add(&course, name)
		default:
			add(&kit, name)
		}
	}
	game.item = append(game.item, leveledit.Basics...)
	b.categories = []category{own, game, kit, course}
	b.version = s.ed.Version()
	return b.categories
}

func (s *Window) drawBrowser() {
	b := &s.browser
	entered := panel.Search("Search", &b.search, -1)
	imgui.BeginChildStr("categories")
	defer imgui.EndChild()
	const gap = 4
	width := imgui.ContentRegionAvail().X
	columns := max(1, int(width/(4.6*imgui.FontSize())))
	b.painted = false
	for _, category := range s.categories() {
		found := slices.DeleteFunc(slices.Clone(category.item), func(item leveledit.Item) bool {
			return !panel.Matches(item.Name, b.search)
		})
		if len(found) > 0 {
			imgui.SeparatorText(category.name)
		}
		imgui.PushIDStr(category.name)
		for i, item := range found {
			if i%columns > 0 {
				imgui.SameLineV(0, gap)
			}
			s.drawTile(i, item, max((width+gap)/float32(columns)-gap, 1))
			if entered {
				s.take(item)
				entered = false
			}
		}
		imgui.PopID()
	}
}

func (s *Window) drawTile(id int, item leveledit.Item, side float32) {
	imgui.PushIDInt(int32(id))
	defer imgui.PopID()
	at, list := imgui.CursorScreenPos(), imgui.WindowDrawList()
	size := imgui.Vec2{X: side, Y: side + imgui.TextLineHeight()}
	square := imgui.Vec2{X: side, Y: side}
	imgui.InvisibleButton("tile", size)
	if imgui.IsItemActivated() {
		s.take(item)
	}
	if imgui.IsItemActive() || imgui.IsItemDeactivated() {
		s.browser.carried = !imgui.IsWindowHoveredV(imgui.HoveredFlagsAnyWindow | imgui.HoveredFlagsAllowWhenBlockedByActiveItem)
	}
	if !imgui.IsItemVisible() {
		return
	}
	ui.Tooltip(cmp.Or(item.Prefab, item.Name))
	if texture := s.browser.pictureOf(item); texture != 0 {
		reference := imgui.NewTextureRefTextureID(imgui.TextureID(texture))
		list.AddImageRounded(*reference, at, at.Add(square), imgui.Vec2{Y: 1}, imgui.Vec2{X: 1}, ^uint32(0), 4)
		reference.Destroy()
	} else {
		list.AddRectFilledV(at, at.Add(square), imgui.ColorU32Col(imgui.ColFrameBg), 4, 0)
		list.AddCircleV(at.Add(square.Mul(0.5)), side/6, markerColor.Packed(), 0, 2)
	}
	if s.tool == placeTool && s.item == item {
		list.AddRectV(at, at.Add(square), selectedColor.Packed(), 4, 0, 2)
	} else if imgui.IsItemHovered() {
		list.AddRectV(at, at.Add(square), selectedColor.Faded(0.5).Packed(), 4, 0, 2)
	}
	list.PushClipRectV(at, at.Add(size), true)
	list.AddTextFontPtr(imgui.CurrentFont(), 0.85*imgui.FontSize(), at.Add(imgui.Vec2{Y: side + 1}),
		imgui.ColorU32Col(imgui.ColText), item.Name)
	list.PopClipRect()
}

func (b *browser) pictureOf(item leveledit.Item) uint32 {
	if b.pictures == nil {
		b.pictures = map[leveledit.Item]*picture{}
	}
	if b.pictures[item] == nil {
		b.pictures[item] = &picture{}
	}
	p := b.pictures[item]
	if !p.current && !b.painted && b.preview != nil {
		if f, camera, shows := b.preview.Show(item); shows {
			p.texture = b.thumbnail(Picture{Level: b.preview.Files, Frame: f, Camera: camera,
				FieldOfView: leveledit.PreviewView}, p.texture)
		}
		p.current = true
		b.painted = true
	}
	return p.texture
}

// overWorld is [viewport.Hovered], and also holds while a tile is dragged there from the browser.
func (b *browser) overWorld() bool { return viewport.Hovered() || b.carried }
