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

// browser is the stock that can be placed, with its pictures.
type browser struct {
	search  string
	carried bool // a tile is being dragged over the world

	shelves []shelf
	files   *assets.Level    // that the pictures are of
	version document.Version // that the shelves are of

	thumbnail Thumbnailer
	showcase  *leveledit.Showcase
	pictures  map[leveledit.Stock]*picture
	painted   bool // one picture a frame is all that it takes time for
}

type shelf struct {
	name  string
	stock []leveledit.Stock
}

type picture struct {
	texture uint32 // zero if there is nothing to see
	current bool
}

var (
	gamePrefabs = strings.Fields("spawn enemy dummy key lock door goal crate barrel light_bulb jump_pad blade platform rope_bridge wrecking_ball")
	notPlaced   = strings.Fields("character player kcc_player ragdoll player_ragdoll enemy_ragdoll")
)

func (s *Studio) shelves() []shelf {
	b := &s.browser
	if b.files != s.w.Files {
		var err error
		if b.showcase, err = s.w.NewShowcase(); s.Warn(err) {
			b.showcase = nil
		}
		for stock, picture := range b.pictures {
			picture.current = picture.current && !strings.Contains(stock.Prefab, ".")
		}
		b.files = s.w.Files
		b.shelves = nil
	}
	if b.shelves != nil && (b.version == s.w.Version() || s.w.Dragging()) {
		return b.shelves
	}
	own := shelf{name: "Your own"}
	game := shelf{name: "Game"}
	kit := shelf{name: "Kit"}
	course := shelf{name: "Course"}
	add := func(to *shelf, prefabs ...string) {
		for _, prefab := range prefabs {
			to.stock = append(to.stock, leveledit.StockOf(prefab))
		}
	}
	add(&own, s.w.OwnPrefabs()...)
	add(&game, gamePrefabs...)
	for _, name := range s.w.Files.BuiltIn() {
		switch first, _, _ := strings.Cut(name, "_"); {
		case slices.Contains(gamePrefabs, name) || slices.Contains(notPlaced, name):
		case first == "sign" || first == "slope" || first == "steps" || strings.HasSuffix(name, "_zone"):
			add(&course, name)
		default:
			add(&kit, name)
		}
	}
	game.stock = append(game.stock, leveledit.Basics...)
	b.shelves = []shelf{own, game, kit, course}
	b.version = s.w.Version()
	return b.shelves
}

func (s *Studio) drawBrowser() {
	b := &s.browser
	entered := panel.Search("Search", &b.search, -1)
	imgui.BeginChildStr("shelves")
	defer imgui.EndChild()
	const gap = 4
	width := imgui.ContentRegionAvail().X
	columns := max(1, int(width/(4.6*imgui.FontSize())))
	b.painted = false
	for _, shelf := range s.shelves() {
		found := slices.DeleteFunc(slices.Clone(shelf.stock), func(stock leveledit.Stock) bool {
			return !panel.Matches(stock.Name, b.search)
		})
		if len(found) > 0 {
			imgui.SeparatorText(shelf.name)
		}
		imgui.PushIDStr(shelf.name)
		for i, stock := range found {
			if i%columns > 0 {
				imgui.SameLineV(0, gap)
			}
			s.drawTile(i, stock, max((width+gap)/float32(columns)-gap, 1))
			if entered {
				s.take(stock)
				entered = false
			}
		}
		imgui.PopID()
	}
}

func (s *Studio) drawTile(id int, stock leveledit.Stock, side float32) {
	imgui.PushIDInt(int32(id))
	defer imgui.PopID()
	at, list := imgui.CursorScreenPos(), imgui.WindowDrawList()
	size := imgui.Vec2{X: side, Y: side + imgui.TextLineHeight()}
	square := imgui.Vec2{X: side, Y: side}
	imgui.InvisibleButton("tile", size)
	if imgui.IsItemActivated() {
		s.take(stock)
	}
	if imgui.IsItemActive() || imgui.IsItemDeactivated() {
		s.browser.carried = !imgui.IsWindowHoveredV(imgui.HoveredFlagsAnyWindow | imgui.HoveredFlagsAllowWhenBlockedByActiveItem)
	}
	if !imgui.IsItemVisible() {
		return
	}
	ui.Tooltip(cmp.Or(stock.Prefab, stock.Name))
	if texture := s.browser.pictureOf(stock); texture != 0 {
		reference := imgui.NewTextureRefTextureID(imgui.TextureID(texture))
		list.AddImageRounded(*reference, at, at.Add(square), imgui.Vec2{Y: 1}, imgui.Vec2{X: 1}, ^uint32(0), 4)
		reference.Destroy()
	} else {
		list.AddRectFilledV(at, at.Add(square), imgui.ColorU32Col(imgui.ColFrameBg), 4, 0)
		list.AddCircleV(at.Add(square.Mul(0.5)), side/6, markerColor.Packed(), 0, 2)
	}
	if s.tool == placeTool && s.stock == stock {
		list.AddRectV(at, at.Add(square), selectedColor.Packed(), 4, 0, 2)
	} else if imgui.IsItemHovered() {
		list.AddRectV(at, at.Add(square), selectedColor.Faded(0.5).Packed(), 4, 0, 2)
	}
	list.PushClipRectV(at, at.Add(size), true)
	list.AddTextFontPtr(imgui.CurrentFont(), 0.85*imgui.FontSize(), at.Add(imgui.Vec2{Y: side + 1}),
		imgui.ColorU32Col(imgui.ColText), stock.Name)
	list.PopClipRect()
}

func (b *browser) pictureOf(stock leveledit.Stock) uint32 {
	if b.pictures == nil {
		b.pictures = map[leveledit.Stock]*picture{}
	}
	if b.pictures[stock] == nil {
		b.pictures[stock] = &picture{}
	}
	p := b.pictures[stock]
	if !p.current && !b.painted && b.showcase != nil {
		if f, camera, shows := b.showcase.Show(stock); shows {
			p.texture = b.thumbnail(Picture{Level: b.showcase.Files, Frame: f, Camera: camera,
				FieldOfView: leveledit.ShowcaseView}, p.texture)
		}
		p.current = true
		b.painted = true
	}
	return p.texture
}

// overWorld is [viewport.Hovered], and also holds while a tile is dragged there from the browser.
func (b *browser) overWorld() bool { return viewport.Hovered() || b.carried }
