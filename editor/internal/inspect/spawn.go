//go:build cgo

package inspect

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/editor/internal/document"
	"tumbledown/editor/internal/viewport"
	"tumbledown/internal/ui"
	"tumbledown/sim/geom"
)

// spawnable is something that the Spawn menu offers.
type spawnable struct {
	name, keys string
	lift       float32 // m from the surface that was clicked to its origin
}

func bare(name, collider string, lift float32) spawnable {
	return spawnable{name, `"components":{"collider":{` + collider + `},"body":{"mass":20},"grabbable":{}}`, lift}
}

func (in *Inspector) drawSpawnMenu() {
	if !in.status.MayEdit {
		imgui.TextUnformatted("Only the host may edit, unless the host allows others.")
		return
	}
	offers := []spawnable{
		bare("box", `"size":[0.6,0.6,0.6],"material":"wood"`, 0.35),
		bare("ball", `"shape":"sphere","radius":0.3,"restitution":0.6,"material":"rubber"`, 0.35),
		bare("capsule", `"shape":"capsule","radius":0.25,"height":1,"material":"metal"`, 0.55),
	}
	bares := len(offers)
	for _, prefab := range slices.Sorted(slices.Values(in.f.Library().PrefabNames())) {
		quoted, _ := json.Marshal(prefab) // A string cannot fail.
		offers = append(offers, spawnable{document.Stem(prefab), `"prefab":` + string(quoted), 0.02})
	}
	for i, offer := range offers {
		if i == bares {
			imgui.SeparatorText("This level's prefabs")
		}
		if ui.Choice(i, offer.name, false) {
			in.offer(offer)
		}
	}
}

func (in *Inspector) offer(s spawnable) {
	in.pointer.hint = "Click where the " + s.name + " goes. Hold Shift for more; Esc cancels."
	in.pointer.tool = func(hit viewport.Hit) {
		name := s.name
		for number := 2; in.f.Find(name) != 0 || strings.HasPrefix(name, "player"); number++ {
			name = "new_" + s.name + strconv.Itoa(number)
		}
		yaw, _ := geom.YawPitch(in.lens.Position.Sub(hit.Position))
		place := hit.Position.Add(geom.Up(s.lift)).AddScaled(hit.Normal.Flat(), 0.6)
		if in.set(name+".spawn",
			fmt.Sprintf(`{%s,"position":%s,"rotation":[0,%.0f,0]}`, s.keys, spell(place), yaw/geom.Degree)) {
			in.choose(name)
		}
		if imgui.CurrentIO().KeyShift() {
			in.offer(s)
		}
	}
}
