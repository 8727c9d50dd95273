// An Xbox 360 pad that is not there. Preloaded into the game, it answers the calls with which
// GLFW finds and reads a Linux event device. The folder $GAMEPAD holds a FIFO, event0, of its events.
#define _GNU_SOURCE
#include <dirent.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <linux/input.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))

static int pad = -1;

DIR *opendir(const char *name) { return REAL(opendir)(strcmp(name, "/dev/input") ? name : getenv("GAMEPAD")); }

int open(const char *name, int flags, ...) {
	va_list rest;
	va_start(rest, flags);
	int mode = va_arg(rest, int);
	va_end(rest);
	if (strcmp(name, "/dev/input/event0")) return REAL(open)(name, flags, mode);
	char fifo[4096];
	snprintf(fifo, sizeof fifo, "%s/event0", getenv("GAMEPAD"));
	return pad = REAL(open)(fifo, O_RDWR | O_NONBLOCK);
}

static void set(char *bits, const int *numbers) {
	for (; *numbers >= 0; numbers++) bits[*numbers / 8] |= 1 << *numbers % 8;
}

int ioctl(int file, unsigned long request, ...) {
	va_list rest;
	va_start(rest, request);
	void *answer = va_arg(rest, void *);
	va_end(rest);
	if (file != pad) return REAL(ioctl)(file, request, answer);

	int asked = _IOC_NR(request), axis = asked - _IOC_NR(EVIOCGABS(0));
	memset(answer, 0, _IOC_SIZE(request));
	if (asked == _IOC_NR(EVIOCGID))
		*(struct input_id *)answer = (struct input_id){BUS_USB, 0x045e, 0x028e, 0x0110};
	else if (asked == _IOC_NR(EVIOCGBIT(0, 0)))
		set(answer, (int[]){EV_KEY, EV_ABS, -1});
	else if (asked == _IOC_NR(EVIOCGBIT(EV_KEY, 0)))
		set(answer, (int[]){BTN_A, BTN_B, BTN_X, BTN_Y, BTN_TL, BTN_TR, BTN_SELECT, BTN_START, BTN_MODE, BTN_THUMBL, BTN_THUMBR, -1});
	else if (asked == _IOC_NR(EVIOCGBIT(EV_ABS, 0)))
		set(answer, (int[]){ABS_X, ABS_Y, ABS_Z, ABS_RX, ABS_RY, ABS_RZ, ABS_HAT0X, ABS_HAT0Y, -1});
	else if (axis >= 0) // Every axis runs from −100 to 100, and the triggers rest at one end.
		*(struct input_absinfo *)answer = (struct input_absinfo){axis == ABS_Z || axis == ABS_RZ ? -100 : 0, -100, 100};
	return 0;
}
