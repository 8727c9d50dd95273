# The game cross-built with mingw-w64, with every library that Windows lacks linked into it, as a zip.
set(mingw x86_64-w64-mingw32)
find_program(MINGW_CXX ${mingw}-g++ REQUIRED)
find_program(WINDRES ${mingw}-windres REQUIRED)
find_package(PkgConfig REQUIRED)
set(TUMBLEDOWN_DOWNLOADS ${PROJECT_BINARY_DIR}/downloads
  CACHE PATH "Where the libraries' tarballs go. Any that is there already is used.")
set(TUMBLEDOWN_MINGW_LICENSE /usr/share/doc/mingw-w64-common/copyright
  CACHE FILEPATH "The licence of mingw-w64's runtime")
set(TUMBLEDOWN_GCC_LICENSE /usr/share/doc/gcc-mingw-w64-base/copyright
  CACHE FILEPATH "The licence of libgcc and libstdc++")
set(static_licenses "The mingw-w64 runtime=${TUMBLEDOWN_MINGW_LICENSE}" "The GCC runtime=${TUMBLEDOWN_GCC_LICENSE}")

include(ExternalProject)
set(libraries ${PROJECT_BINARY_DIR}/libraries)
function(add_static_library name url sha256)
  ExternalProject_Add(${name} URL ${url} URL_HASH SHA256=${sha256} DOWNLOAD_DIR ${TUMBLEDOWN_DOWNLOADS}
    DOWNLOAD_EXTRACT_TIMESTAMP ON # or make would want autoconf
    PREFIX ${libraries} LOG_CONFIGURE ON LOG_BUILD ON LOG_INSTALL ON LOG_OUTPUT_ON_FAILURE ON
    CONFIGURE_COMMAND <SOURCE_DIR>/configure --host=${mingw} --prefix=<INSTALL_DIR> --disable-shared
      "CFLAGS=-O2 -ffile-prefix-map=<SOURCE_DIR>=${name}" ${ARGN}) # Assertions name their files.
  set(static_licenses ${static_licenses} ${name}=${libraries}/src/${name}/COPYING PARENT_SCOPE)
endfunction()
add_static_library(Opus https://downloads.xiph.org/releases/opus/opus-1.3.1.tar.gz
  65b58e1e25b2a114157014736a3d9dfeaad8d41be1c8179866f144a2fb44ff9d --disable-doc --disable-extra-programs)
add_static_library(SpeexDSP https://downloads.xiph.org/releases/speex/speexdsp-1.2.1.tar.gz
  8c777343e4a6399569c72abc38a95b24db56882c83dbdb6c6424a5f4aeb54d3d --disable-examples)

configure_file(packaging/windows/tumbledown.rc tumbledown.rc)
add_custom_command(OUTPUT resources.o COMMAND ${WINDRES} tumbledown.rc resources.o
  DEPENDS ${PROJECT_BINARY_DIR}/tumbledown.rc icons/tumbledown.ico)
add_custom_target(resources DEPENDS resources.o)
add_dependencies(resources icons)

# A program on Windows either opens a console or cannot write to one, so there are two. A double click starts the .exe,
# and a terminal takes "tumbledown" to mean the .com. Opus guards its stack with libssp.
list(APPEND go_environment GOOS=windows GOARCH=amd64 CC=${mingw}-gcc CXX=${mingw}-g++
  PKG_CONFIG_LIBDIR=${libraries}/lib/pkgconfig)
set(static "-extldflags \"-static '-L${libraries}/lib' -lssp '${PROJECT_BINARY_DIR}/resources.o'\"")
set(program tumbledown.com)
add_program(game ${program} "${static}")
add_program(desktop_game tumbledown.exe "-H windowsgui ${static}")
add_dependencies(game Opus SpeexDSP resources)
add_dependencies(desktop_game game)

# Drivers find the request for a laptop's fast card only in the table of exports.
find_program(MINGW_OBJDUMP ${mingw}-objdump REQUIRED)
foreach(symbol NvOptimusEnablement AmdPowerXpressRequestHighPerformance)
  add_custom_command(TARGET desktop_game POST_BUILD VERBATIM
    COMMAND sh -c "'${MINGW_OBJDUMP}' -p '${PROJECT_BINARY_DIR}/tumbledown.exe' | grep -w ${symbol}")
endforeach()

set(program_folder .)
set(doc_folder .)
set(emulator ${CMAKE_CURRENT_LIST_DIR}/wine)
configure_file(packaging/windows/register-links.cmd register-links.cmd @ONLY NEWLINE_STYLE CRLF)
install(PROGRAMS ${PROJECT_BINARY_DIR}/tumbledown.exe ${PROJECT_BINARY_DIR}/register-links.cmd DESTINATION .)

set(CPACK_GENERATOR ZIP)
set(CPACK_PACKAGE_FILE_NAME tumbledown-${PROJECT_VERSION}-windows-amd64)
