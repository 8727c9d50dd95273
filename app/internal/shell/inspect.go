//go:build cgo

package shell

func (s *shell) drawInspector() {
	var edit func(path, value string) error
	if s.status.MayEdit {
		edit = s.seat.Stage.Edit
	}
	paused := s.status.Paused
	s.inspector.Draw(s.seat.Frame, &paused, edit)
	s.pause(paused)
}
