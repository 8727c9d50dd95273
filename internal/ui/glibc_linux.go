//go:build cgo

package ui

// cimgui-go ships ImGui prebuilt against glibc 2.38, where sscanf has a new name. This supplies it on older systems.

/*
#include <stdarg.h>
#include <stdio.h>

#if defined(__GLIBC__)
#if !__GLIBC_PREREQ(2, 38)
int __isoc23_sscanf(const char *text, const char *format, ...) {
	va_list arguments;
	va_start(arguments, format);
	int matched = vsscanf(text, format, arguments);
	va_end(arguments);
	return matched;
}
#endif
#endif
*/
import "C"
