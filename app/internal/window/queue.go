package window

// An eventKind says what an event may share a step with.
type eventKind uint8

const (
	passive eventKind = iota // a move of the mouse or a stick, a key's repeat or release
	scroll
	text
	decisive // a press, either half of a click, a dropped file, a lost focus, a request to close
)

// settleSteps is how many frames ImGui takes to open a page or a text box, and to give that the focus.
const settleSteps = 4

type event struct {
	kind    eventKind
	deliver func()
}

// queue deals out the system's events in steps, each of which is a frame to ImGui and to the menus. Those see only how
// things stand at the start of a frame, so of two presses in one they would lose the order, the modifiers, or a press.
type queue struct {
	events   []event
	settling int // steps before the next decisive event
}

func (q *queue) add(kind eventKind, deliver func()) {
	q.events = append(q.events, event{kind, deliver})
}

// step delivers one decisive event with the text that it types, or else a run of others.
func (q *queue) step() {
	q.settling = max(q.settling-1, 0)
	if len(q.events) == 0 || q.events[0].kind == decisive && q.settling > 0 {
		return
	}
	first := q.pop()
	if first == decisive {
		q.settling = settleSteps
	}
	for len(q.events) > 0 && (q.events[0].kind == text || q.events[0].kind == first && first != decisive) {
		q.pop()
	}
}

func (q *queue) pop() eventKind {
	next := q.events[0]
	q.events = q.events[1:]
	next.deliver()
	return next.kind
}
