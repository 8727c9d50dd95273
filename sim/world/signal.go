package world

// Signal lets one system act on another without knowing it. Raising one calls its
// handlers at once, in the order of their systems. A system that is off hears nothing.
type Signal[T any] struct{ signal }

type signal struct {
	vital bool // heard even by systems that are off, which would otherwise leak
}

// Handler is a system's answer to a signal. [Signal.Handle] makes one.
type Handler struct {
	signal  *signal
	system  int
	receive interface{ isReceiver() }
}

type receiver[T any] func(*Frame, T)

func (receiver[T]) isReceiver() {}

// NewSignal defines a signal that carries a T.
func NewSignal[T any]() *Signal[T] { return &Signal[T]{} }

func newVitalSignal[T any]() *Signal[T] { return &Signal[T]{signal{vital: true}} }

// Handle returns a handler to list in a [System].
func (s *Signal[T]) Handle(receive func(*Frame, T)) Handler {
	return Handler{signal: &s.signal, receive: receiver[T](receive)}
}

// Raise calls the signal's handlers.
func (s *Signal[T]) Raise(f *Frame, value T) {
	for _, handler := range f.library.game.handlers[&s.signal] {
		if s.vital || f.systemOn(handler.system) {
			handler.receive.(receiver[T])(f, value)
		}
	}
}
