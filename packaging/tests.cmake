# Tests of the installed program, from a folder that holds nothing of the game's. `ctest -L installed` runs only these.
set(prefix ${PROJECT_BINARY_DIR}/installed)
set(home ${PROJECT_BINARY_DIR}/home)
file(MAKE_DIRECTORY ${home})

add_test(NAME install COMMAND ${CMAKE_COMMAND} --install ${PROJECT_BINARY_DIR} --prefix ${prefix})
set_tests_properties(install PROPERTIES FIXTURES_SETUP installed)

function(add_installed_test name)
  add_test(NAME ${name} COMMAND ${ARGN} WORKING_DIRECTORY ${home})
  set_tests_properties(${name} PROPERTIES LABELS installed FIXTURES_REQUIRED installed TIMEOUT 300
    ENVIRONMENT "XDG_CONFIG_HOME=${home};XDG_CACHE_HOME=${home};WINEPREFIX=${home}/wine;WINEDEBUG=-all")
endfunction()

set(game ${emulator} ${prefix}/${program_folder}/${program})
add_installed_test(version ${game} --version)
set_tests_properties(version PROPERTIES PASS_REGULAR_EXPRESSION "tumbledown ${PROJECT_VERSION} \\(commit ")
add_installed_test(record ${game} sim dungeon --players 4 --bots 1 --record "a gäme.replay")
add_installed_test(verify ${game} replay --verify "a gäme.replay")
set_tests_properties(record PROPERTIES FIXTURES_SETUP recorded)
set_property(TEST verify APPEND PROPERTY FIXTURES_REQUIRED recorded)
add_installed_test(window xvfb-run --auto-servernum ${game} play hall --size 320x180 --quality low
  --screenshot hall.png)

if(WIN32)
  # An error that goes to a file must not also wait in a message box.
  add_installed_test(error xvfb-run --auto-servernum sh -c [[! "$@" 2>error.txt && grep missing.json error.txt]] sh
    ${game} check missing.json)
  # What Windows recorded must come out the same, bit for bit, on this system.
  add_test(NAME agree COMMAND ${go_run} . replay --verify "${home}/a gäme.replay"
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(agree PROPERTIES LABELS installed FIXTURES_REQUIRED recorded)
else()
  add_test(NAME suite COMMAND ${PROJECT_SOURCE_DIR}/scripts/test)
  set_tests_properties(suite PROPERTIES TIMEOUT 3600 RUN_SERIAL ON)
endif()
