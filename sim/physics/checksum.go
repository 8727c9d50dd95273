package physics

// AppendState appends to b all that bears on the world's future, for a checksum or [World.Restore].
// The bytes are the same on every machine, and say nothing of where contacts are stored or how the trees grew.
func (w *World) AppendState(b []byte) []byte {
	e := coder{bytes: b, wanted: -1}
	w.encode(&e)
	return e.bytes
}

// Diff names the first thing that AppendState would show to differ between two worlds, such as
// "body.velocity.y", and the owner of the body or shape that it belongs to; 0 for the world's own.
func (w *World) Diff(other *World) (owner uint64, field string, differs bool) {
	mine, theirs := w.AppendState(nil), other.AppendState(nil)
	at := 0
	for at < len(mine) && at < len(theirs) && mine[at] == theirs[at] {
		at++
	}
	if at == len(mine) && at == len(theirs) {
		return 0, "", false
	}
	e := coder{wanted: at}
	w.encode(&e)
	if e.foundOwner == 0 { // A list may have ended here, and the other's gone on.
		e = coder{wanted: at}
		other.encode(&e)
	}
	return e.foundOwner, e.foundField, true
}
