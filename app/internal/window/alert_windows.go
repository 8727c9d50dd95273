package window

import "golang.org/x/sys/windows"

// Alert shows a message in a box, and waits until that is closed.
func Alert(message string) {
	if text, err := windows.UTF16PtrFromString(message); err == nil {
		// There is nowhere else to tell.
		_, _ = windows.MessageBox(0, text, windows.StringToUTF16Ptr("Tumbledown"), windows.MB_ICONERROR)
	}
}
