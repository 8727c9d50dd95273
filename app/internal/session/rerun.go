package session

import (
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// Shot is what to draw in place of the game, which goes on meanwhile.
type Shot struct {
	Previous, Frame *world.Frame
	Blend           float32
	Events          []world.Event
	Eye, Focus      geom.Vec3 // where the camera is, and what it looks at
}

// Rerun plays a moment again and again, slowly around its peak, for a camera that keeps it in view.
type Rerun struct {
	Shot
	moment   *Moment
	bearing  geom.Vec3 // from the focus to the eye
	subject  geom.Vec3 // where that was last seen
	distance float32
}

// NewRerun returns one that is at the start of a moment.
func NewRerun(moment *Moment) *Rerun {
	r := &Rerun{moment: moment}
	r.Previous = moment.Start.Clone()
	r.Frame = moment.Start.Clone()
	r.rewind()
	r.bearing = clearestBearing(r.Frame, r.subject, moment.Place, moment.Rest)
	r.Advance(0)
	return r
}

func (r *Rerun) rewind() {
	r.Previous.CopyFrom(r.moment.Start)
	r.Frame.CopyFrom(r.moment.Start)
	r.Blend = 0
	r.subject = r.moment.Place
	r.Focus, r.distance = r.framing()
}

// Advance lets some seconds of the clock pass.
func (r *Rerun) Advance(seconds float32) {
	const slowest, slowFor, longest, rate = 0.35, 50, 0.25, 4 // share of the speed, ticks each side, s, 1/s
	m := r.moment
	seconds = min(seconds, longest)
	fromPeak := geom.Abs(float32(r.Frame.Tick-m.Peak)+r.Blend) / slowFor
	r.Blend += seconds / world.Dt * geom.Lerp(slowest, 1, min(fromPeak*fromPeak, 1))
	r.Events = r.Events[:0]
	for ; r.Blend >= 1; r.Blend-- {
		next := int(r.Frame.Tick - m.Start.Tick)
		if next == len(m.Inputs) {
			r.rewind()
			break
		}
		r.Previous.CopyFrom(r.Frame)
		r.Frame.Step(&m.Inputs[next])
		r.Events = append(r.Events, r.Frame.Events()...)
	}
	focus, distance := r.framing()
	ease := 1 - geom.Exp(-rate*seconds)
	r.Focus = r.Focus.Lerp(focus, ease)
	r.distance = geom.Lerp(r.distance, distance, ease/2)
	r.Eye = r.Focus.AddScaled(r.bearing, r.distance)
}

// framing returns what to look at, and from how far, to see both the subject and the place of the peak.
func (r *Rerun) framing() (focus geom.Vec3, distance float32) {
	const nearest, farthest = 9.5, 12 // m
	place := r.moment.Place
	if r.Frame.Stores().Alive(r.moment.Subject) {
		r.subject = ragdoll.Center(r.Frame, r.moment.Subject)
	}
	way := r.subject.Sub(place).Limit(farthest)
	return place.AddScaled(way, 0.6), nearest + 0.6*way.Length()
}

// clearestBearing returns the direction from which a way by three points is least hidden, and best seen from the side.
func clearestBearing(f *world.Frame, from, to, rest geom.Vec3) (best geom.Vec3) {
	const spokes, distance = 16, 12 // m
	along, most := to.Sub(from).Flat().Limit(1), float32(-100)
	for _, pitch := range []float32{35, 50} {
		for spoke := range spokes {
			turn := geom.Euler(geom.V(pitch, 360*float32(spoke)/spokes, 0).Scale(geom.Degree))
			bearing := turn.Forward()
			worth := -0.5*geom.Abs(bearing.Flat().Unit().Dot(along)) - pitch/60
			for _, point := range []geom.Vec3{from, from.Lerp(to, 0.5), to, to.Lerp(rest, 0.5), rest} {
				point.Y += 0.4
				worth += openness(f, point, geom.Pose{Position: point.AddScaled(bearing, distance), Orientation: turn})
			}
			if worth > most {
				best, most = bearing, worth
			}
		}
	}
	return best
}

// openness returns the share of the places at and around an eye that see a point. One ray would not do: it slips past
// pillars, and through eaves that have no collider.
func openness(f *world.Frame, point geom.Vec3, eye geom.Pose) (share float32) {
	offsets := [...]geom.Vec3{{}, {X: -1}, {X: 1}, {X: -2.5, Y: -1}, {X: 2.5, Y: -1}, {Y: -2.5}} // m
	for _, offset := range offsets {
		if !f.Blocked(eye.Apply(offset), point) {
			share++
		}
	}
	return share / float32(len(offsets))
}
