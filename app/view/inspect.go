//go:build cgo

package view

// takeCamera looks through the free camera, if there is one. The local avatar is then drawn like any other.
func (v *View) takeCamera() {
	if v.FreeCamera != nil {
		v.Avatar, v.camera = 0, *v.FreeCamera
	}
}
