package device

/*
#cgo LDFLAGS: -ldl
#include <dlfcn.h>

typedef void handler(const char *file, int line, const char *function, int error, const char *format, ...);

static void ignore(const char *file, int line, const char *function, int error, const char *format, ...) {}

// The library is loaded as miniaudio loads it, and stays, so that the handler does.
static void hush_alsa(void) {
	void *alsa = dlopen("libasound.so.2", RTLD_NOW);
	int (*set)(handler *) = alsa ? dlsym(alsa, "snd_lib_error_set_handler") : 0;
	if (set) set(ignore);
}
*/
import "C"

// With no sound card, ALSA would fill the terminal at every retry.
func init() { C.hush_alsa() }
