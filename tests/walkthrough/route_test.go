package walkthrough

import "tumbledown/sim/geom"

// newDungeonRunner returns the bot that takes one player through the built-in dungeon, to the monster's fall.
func newDungeonRunner(number int) *runner {
	return &runner{number: number, route: []leg{
		{by("hall", 0, 0, 0), unless(pastDoor, walk(by("dummy1", 0.8, 0, 1.2)), kick("dummy1"))},
		keyLeg(),
		{by("terrace", 0, 0, 0), []step{
			walk(by("jetty1", 0, 0, 1.5)), cross(by("jetty1", 0, 0, -5)),
			kick("ball1/ball"), cross(by("jetty1", 0, 0, 1.5)),
		}},
		bridgeLeg("bridge1", geom.V(0, 0, -1)),
		bridgeLeg("bridge2", geom.V(1, 0, 0)),
		bladeLeg("1"), bladeLeg("2"), bladeLeg("3"),
		{by("pad_court", 0, 0, 0), []step{walk(by("pad1", -2.5, 0, 0)), board("pad1"), land}},
		{by("pad_tower", 0, 3, 0), []step{board("pad2"), land}},
		{by("gallery", 0, 0, 0),
			[]step{take("bulb1"), walk(by("crypt", 0, 0, 2)), walk(by("stairhead", 0, 0, 0)), drop}},
		{by("lair", 0, 0, 0),
			[]step{walk(by("lair", 0, 0, 8)), throwOff("enemy", by("lair", -8.6, 0, 1.2), geom.V(-1, 0.5, 0))}},
	}}
}

// keyLeg climbs for the key, unless that is in hand or has been knocked down.
func keyLeg() leg {
	offPedestal := func(r *runner) bool {
		key := r.f.Find("key")
		return r.load() == key || r.f.Center(key).Y < r.place(by("pedestal", 0, 5.5, 0)).Y
	}
	climb := unless(offPedestal, walk(by("step1", 2.6, 0, 0.6)),
		hop(by("step1", 0, 1, 0)), hop(by("step2", 0, 1, 0)), hop(by("step3", 0, 1, 0)),
		hop(by("step4", 0, 1, 0)), take("key"))
	open := []step{
		unlock("lock", "key", by("lock", -0.2, -1.4, 1.7)), walk(by("court", 0, 0, -8)), cross(by("terrace", 0, 0, 0)),
	}
	return leg{by("court", 0, 0, 0), unless(pastDoor, append(climb, open...)...)}
}

// pastDoor is needed because the navmesh knows no door, and a player can be thrown over a locked one.
func pastDoor(r *runner) bool { return r.feet().Z < r.place(by("terrace", 0, 0, 3.7)).Z }

// bridgeLeg crosses a rope bridge that spans the given way.
func bridgeLeg(name string, way geom.Vec3) leg {
	start := spot{name, way.Scale(-1.5)}
	return leg{start, []step{walk(start), cross(spot{name, way.Scale(11.5)})}}
}

// bladeLeg runs up the carpet when a pair of blades parts.
func bladeLeg(number string) leg {
	const lane, berth = -2.3, 2.7
	track := "track" + number
	start := by(track, -berth, 0, lane)
	return leg{
		start, []step{walk(start), await("blade"+number, by(track, 0, 0, lane)),
			sprint(cross(by(track, berth-0.2, 0, lane)))},
	}
}
