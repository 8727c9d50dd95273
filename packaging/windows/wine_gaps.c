// Two things that Go's standard library takes from Windows 10, and that Wine 8.0 lacks. This is for tests, and is
// never shipped. It is built as bcryptprimitives.dll, which every Go program loads first.
#include <winsock2.h>
#include <windows.h>
#include <dbghelp.h>
#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE *data, SIZE_T size) { return RtlGenRandom(data, size); }

// Go opens no UDP socket unless it can switch off one kind of ICMP report with SIO_UDP_NETRESET.
static int WINAPI socket_control(SOCKET socket, DWORD code, void *in, DWORD in_size, void *out, DWORD out_size,
                                 DWORD *returned, WSAOVERLAPPED *overlapped, LPWSAOVERLAPPED_COMPLETION_ROUTINE done) {
	const DWORD udp_netreset = _WSAIOW(IOC_VENDOR, 15);
	return code == udp_netreset ? 0 : WSAIoctl(socket, code, in, in_size, out, out_size, returned, overlapped, done);
}

static FARPROC WINAPI find_function(HMODULE library, const char *name) {
	FARPROC found = GetProcAddress(library, name);
	return found == (FARPROC)WSAIoctl ? (FARPROC)socket_control : found;
}

// Go looks WSAIoctl up while it runs, so the program's own import of GetProcAddress is replaced.
BOOL WINAPI DllMain(HINSTANCE self, DWORD reason, void *reserved) {
	if (reason != DLL_PROCESS_ATTACH) return TRUE;
	ULONG size;
	DWORD protection;
	FARPROC *imports = ImageDirectoryEntryToData(GetModuleHandle(NULL), TRUE, IMAGE_DIRECTORY_ENTRY_IAT, &size);
	if (!imports || !VirtualProtect(imports, size, PAGE_READWRITE, &protection)) return FALSE;
	for (ULONG i = 0; i < size / sizeof *imports; i++) {
		if (imports[i] == (FARPROC)GetProcAddress) imports[i] = (FARPROC)find_function;
	}
	return VirtualProtect(imports, size, protection, &protection);
}
