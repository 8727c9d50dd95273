package window

import (
	"os"

	"golang.org/x/sys/windows"
)

// Alert shows a last message in a box if it could not be printed, as after a double click or a link.
func Alert(message string) {
	if _, err := os.Stderr.Stat(); err == nil {
		return
	}
	if text, err := windows.UTF16PtrFromString(message); err == nil {
		// There is nowhere else to tell.
		_, _ = windows.MessageBox(0, text, windows.StringToUTF16Ptr("Tumbledown"), windows.MB_ICONERROR)
	}
}
