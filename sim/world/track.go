package world

// Presence is an entity that a replay's stored track has gained or lost.
type Presence struct {
	Name    string
	Present bool
}

// Tracked is raised while a frame is posed from such a track. A system that makes or destroys that entity as part of
// a larger change, as when a character falls or gets up, makes that change.
var Tracked = NewSignal[Presence]()
