# The game on the system's own libraries, with its desktop files, as a .deb and a .tar.gz.
if(NOT LINUX)
  message(FATAL_ERROR "Packages are made on Linux. On this system, use go install, as docs/guides/install.md tells.")
endif()
find_package(PkgConfig REQUIRED)
pkg_check_modules(NATIVE REQUIRED opus speexdsp gl x11 xcursor xi xinerama xrandr xxf86vm)

set(program tumbledown)
set(program_folder bin)
set(doc_folder share/doc/tumbledown)
add_program(game ${program} "-extldflags=-Wl,-z,relro,-z,now")

install(FILES packaging/linux/tumbledown.desktop DESTINATION share/applications)
install(DIRECTORY ${PROJECT_BINARY_DIR}/icons/hicolor DESTINATION share/icons)
install(FILES packaging/linux/copyright DESTINATION ${doc_folder})
install(DIRECTORY packaging/server/ DESTINATION ${doc_folder}/examples PATTERN Dockerfile EXCLUDE)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_FILE_NAME tumbledown-${PROJECT_VERSION}-linux-amd64)
set(CPACK_PACKAGE_CONTACT "unknown" CACHE STRING "The .deb's maintainer, as NAME <ADDRESS>")
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "The only way off each crag is a lift, roped to a great bucket. Friends
knock monsters down, drag them into the bucket, and talk by proximity voice.
The one program is the game, its level editor, its dedicated server and its
relay. The game needs OpenGL 4.1.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# GLFW and miniaudio load these while the game runs, so dpkg-shlibdeps cannot see them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libx11-xcb1, libxcursor1, libxi6, libxinerama1, libxrandr2, libxrender1, \
libxxf86vm1, libpulse0, libasound2t64 | libasound2")
# Its trigger tells browsers of the link handler.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS desktop-file-utils)
