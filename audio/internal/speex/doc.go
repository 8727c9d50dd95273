// Package speex binds speexdsp's echo canceller and noise suppressor. It needs cgo, and imports nothing.
package speex
