//go:build cgo

package gpu

/*
#include <stdlib.h>
#ifdef __GLIBC__
#include <malloc.h>
static void keepHeap(void) {
	mallopt(M_MMAP_THRESHOLD, 1 << 20);
	mallopt(M_TRIM_THRESHOLD, 32 << 20);
}
static void trimHeap(void) { malloc_trim(0); }
#else
static void keepHeap(void) {}
static void trimHeap(void) {}
#endif
*/
import "C"

// KeepHeap has the C library keep the memory that is freed. llvmpipe frees megabytes after every frame, and
// to have the system hand them back costs a tenth of the next.
func KeepHeap() { C.keepHeap() }

// TrimHeap has it hand back, this once, all that is free.
func TrimHeap() { C.trimHeap() }
