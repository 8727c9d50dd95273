# Drives the Go build, tests what it installs, and packs that. docs/guides/packages.md has the commands.
cmake_minimum_required(VERSION 3.25)

file(STRINGS app/version.go release REGEX "^const release = ")
string(REGEX MATCH "[0-9.]+" release "${release}")
set_property(DIRECTORY PROPERTY CMAKE_CONFIGURE_DEPENDS app/version.go scripts/setup.sh)
project(tumbledown VERSION ${release} DESCRIPTION "Co-operative physics game for up to 16 players" LANGUAGES NONE)

option(TUMBLEDOWN_TRIMPATH "Keep this machine's paths out of the program. Without it, the scripts' build is reused." ON)

# The scripts' C flags shorten the build of ImGui.
execute_process(
  COMMAND bash -c [[source scripts/setup.sh && printf '%s;' "$tools" "$CGO_CFLAGS" "$CGO_CXXFLAGS"]]
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE setup COMMAND_ERROR_IS_FATAL ANY)
list(POP_FRONT setup tools c_flags cxx_flags)
find_program(GO go HINTS ${tools}/go/bin PATHS /usr/local/go/bin REQUIRED)
set(go_environment CGO_ENABLED=1 "CGO_CFLAGS=${c_flags}" "CGO_CXXFLAGS=${cxx_flags}")
set(go_run ${CMAKE_COMMAND} -E env CGO_ENABLED=0 ${GO} run)

# Builds the game as a file, with more flags for Go's linker. It always runs, as Go knows best what is out of date.
function(add_program target file link_flags)
  add_custom_target(${target} ALL
    COMMAND ${CMAKE_COMMAND} -E env ${go_environment}
      ${GO} build -buildvcs=auto -trimpath=$<BOOL:${TUMBLEDOWN_TRIMPATH}> -tags nolibopusfile
      "-ldflags=-s ${link_flags}" -o ${PROJECT_BINARY_DIR}/${file} .
    BYPRODUCTS ${file} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} VERBATIM USES_TERMINAL
    COMMENT "Building ${file}. The first time takes a few minutes, most of it ImGui")
endfunction()

add_custom_command(OUTPUT icons/tumbledown.ico
  COMMAND ${go_run} ./tools/icons ${PROJECT_BINARY_DIR}/icons
  DEPENDS assets/icon/icon.go tools/icons/main.go WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} VERBATIM)
add_custom_target(icons ALL DEPENDS icons/tumbledown.ico)

# Each system adds the target `game`, installs its own files and chooses its packages. It sets `program`,
# `program_folder` and `doc_folder`, and may set `static_licenses` and `emulator`.
if(WIN32)
  include(packaging/windows/windows.cmake)
else()
  include(packaging/linux/linux.cmake)
endif()

set(licenses ${PROJECT_BINARY_DIR}/third-party-licenses.txt)
add_custom_target(licenses ALL
  COMMAND ${go_run} ./tools/licenses ${PROJECT_BINARY_DIR}/${program} ${licenses} ${static_licenses}
  BYPRODUCTS ${licenses} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} VERBATIM)
add_dependencies(licenses game)

install(PROGRAMS ${PROJECT_BINARY_DIR}/${program} DESTINATION ${program_folder})
install(FILES README.md CHANGELOG.md CONTRIBUTING.md ${licenses} DESTINATION ${doc_folder})
install(DIRECTORY docs examples DESTINATION ${doc_folder})

enable_testing()
include(packaging/tests.cmake)

set(CPACK_PACKAGE_VENDOR "")
set(CPACK_SOURCE_GENERATOR "")
include(CPack)
