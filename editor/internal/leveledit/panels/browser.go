//go:build cgo

package panels

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/assets"
	"tumbledown/editor/internal/leveledit"
	"tumbledown/editor/internal/leveledit/workspace"
	"tumbledown/editor/internal/panel"
	"tumbledown/internal/ui"
	"tumbledown/sim/level"
)

// browser is the catalog of what can be placed, with its pictures.
type browser struct {
	search       string
	draggingItem bool // a tile is being dragged over the world

	thumbnail Thumbnailer
	files     *assets.Level // that the pictures are of
	rewrites  int           // of those
	preview   *leveledit.Preview
	pictures  map[leveledit.Item]*picture
	painted   bool // one picture a frame is all that it takes time for

	labels     map[string][]string // in lines
	labelWidth float32             // that those fit, in letters' heights
}

type picture struct {
	texture uint32 // zero if there is nothing to see
	current bool
}

// refreshPictures has those of the user's own models drawn again, when the level has read its files again.
func (w *Window) refreshPictures() {
	b := &w.browser
	if b.files == w.Level.Files && b.rewrites == w.Level.Rewrites {
		return
	}
	b.files = w.Level.Files
	b.rewrites = w.Level.Rewrites
	var err error
	b.preview, err = w.Level.NewPreview()
	if w.Toasts.Warn(err) {
		b.preview = nil
	}
	for item, picture := range b.pictures {
		picture.current = picture.current && !level.IsModel(item.Prefab)
	}
}

func (w *Window) drawBrowser() {
	b := &w.browser
	entered := panel.Search("Search", &b.search, -1)
	imgui.BeginChildStr("categories")
	defer imgui.EndChild()
	const gap = 4
	width := imgui.ContentRegionAvail().X
	columns := max(1, int(width/(4.6*imgui.FontSize())))
	b.painted = false
	w.refreshPictures()
	for _, category := range w.Catalog(b.search) {
		if !drawFolder(category, b.search != "") {
			continue
		}
		imgui.PushIDStr(category.Name)
		for i, item := range category.Items {
			if i%columns > 0 {
				imgui.SameLineV(0, gap)
			}
			w.drawTile(i, item, max((width+gap)/float32(columns)-gap, 1))
			if entered {
				w.Take(item)
				entered = false
			}
		}
		imgui.PopID()
	}
}

// drawFolder draws a category's header, and reports whether it is open.
// A large one starts shut, so as not to bury the rest. What a search finds is always shown.
func drawFolder(category workspace.Category, searching bool) (open bool) {
	const large = 100
	imgui.PushIDStr(category.Name)
	defer imgui.PopID()
	flags := imgui.TreeNodeFlagsAllowOverlap
	if searching {
		flags |= imgui.TreeNodeFlagsLeaf
	} else if len(category.Items) < large {
		flags |= imgui.TreeNodeFlagsDefaultOpen
	}
	open = imgui.CollapsingHeaderTreeNodeFlagsV("##folder", flags)
	ui.Tooltip(fmt.Sprintf("%s: %d", category.Name, len(category.Items)))
	imgui.SameLine()
	imgui.TextUnformatted(endOf(category.Name, imgui.ContentRegionAvail().X))
	return open
}

// endOf leaves out the first folders of a path until it fits a width, as the last ones tell a kit's apart.
func endOf(path string, width float32) string {
	shown := path
	for imgui.CalcTextSize(shown).X > width && strings.Contains(path, "/") {
		_, path, _ = strings.Cut(path, "/")
		shown = "…/" + path
	}
	return shown
}

func (w *Window) drawTile(id int, item leveledit.Item, side float32) {
	imgui.PushIDInt(int32(id))
	defer imgui.PopID()
	at := imgui.CursorScreenPos()
	list := imgui.WindowDrawList()
	label := w.browser.labelOf(item.Name, side)
	size := imgui.Vec2{X: side, Y: side + (float32(len(label))*labelSize+0.3)*imgui.FontSize()}
	square := imgui.Vec2{X: side, Y: side}
	imgui.InvisibleButton("tile", size)
	if imgui.IsItemActivated() {
		w.Take(item)
	}
	if imgui.IsItemActive() || imgui.IsItemDeactivated() {
		const anyPanel = imgui.HoveredFlagsAnyWindow | imgui.HoveredFlagsAllowWhenBlockedByActiveItem
		w.browser.draggingItem = !imgui.IsWindowHoveredV(anyPanel)
	}
	if !imgui.IsItemVisible() {
		return
	}
	ui.Tooltip(cmp.Or(item.Prefab, item.Name))
	if texture := w.browser.pictureOf(item); texture != 0 {
		reference := imgui.NewTextureRefTextureID(imgui.TextureID(texture))
		list.AddImageRounded(*reference, at, at.Add(square), imgui.Vec2{Y: 1}, imgui.Vec2{X: 1}, ^uint32(0), 4)
		reference.Destroy()
	} else {
		list.AddRectFilledV(at, at.Add(square), imgui.ColorU32Col(imgui.ColFrameBg), 4, 0)
		list.AddCircleV(at.Add(square.Mul(0.5)), side/6, panel.Packed(workspace.MarkerColor), 0, 2)
	}
	if w.Tool == workspace.PlaceTool && w.Item == item {
		list.AddRectV(at, at.Add(square), panel.Packed(workspace.SelectedColor), 4, 0, 2)
	} else if imgui.IsItemHovered() {
		list.AddRectV(at, at.Add(square), panel.Packed(workspace.SelectedColor.Faded(0.5)), 4, 0, 2)
	}
	height := labelSize * imgui.FontSize()
	for i, line := range label {
		corner := at.Add(imgui.Vec2{Y: side + 1 + float32(i)*height})
		list.AddTextFontPtr(imgui.CurrentFont(), height, corner, imgui.ColorU32Col(imgui.ColText), line)
	}
}

const labelSize = 0.85 // of the usual letters

// labelOf returns a name in lines of a width.
func (b *browser) labelOf(name string, width float32) []string {
	if letters := width / imgui.FontSize(); b.labelWidth != letters {
		b.labelWidth = letters
		b.labels = map[string][]string{}
	}
	if b.labels[name] == nil {
		b.labels[name] = workspace.Wrap(name, func(line string) bool {
			return ui.Measure(imgui.CurrentFont(), labelSize*imgui.FontSize(), line) <= width
		})
	}
	return b.labels[name]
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
			shot := Picture{Level: b.preview.Files, Frame: f, Camera: camera, FieldOfView: leveledit.PreviewView}
			p.texture = b.thumbnail(shot, p.texture)
		}
		p.current = true
		b.painted = true
	}
	return p.texture
}
