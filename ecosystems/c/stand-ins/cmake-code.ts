// The CMake code of the stand-ins.

export const STAND_INS = '/opt/stand-ins';

/** Offers an installed library under the names that its own build would define. If there is none, they are empty. */
export const standInProject = (name: string) => `cmake_minimum_required(VERSION 3.24)
project(${name} C CXX)
set(CMAKE_FIND_PACKAGE_TARGETS_GLOBAL ON)
find_package(${name} CONFIG QUIET)
set(CMAKE_MODULE_PATH "\${CMAKE_MODULE_PATH}" PARENT_SCOPE)
get_directory_property(targets IMPORTED_TARGETS)
foreach(target IN LISTS targets)
  string(REGEX REPLACE ".*::" "" short "\${target}")
  if(NOT TARGET \${short})
    add_library(\${short} INTERFACE IMPORTED GLOBAL)
    target_link_libraries(\${short} INTERFACE \${target})
  endif()
endforeach()
if(NOT TARGET ${name})
  add_library(${name} INTERFACE IMPORTED GLOBAL)
  find_library(installed ${name.replace(/^lib/, '')} NO_CACHE)
  if(installed)
    target_link_libraries(${name} INTERFACE \${installed})
  endif()
endif()
install(CODE "")
`;

/** Projects link to the files of GoogleTest's build, which earlier releases wrote elsewhere. */
export const OLD_GOOGLE_TEST_PATHS = `
foreach(folder . googletest googlemock googlemock/gtest)
  file(MAKE_DIRECTORY \${CMAKE_CURRENT_BINARY_DIR}/\${folder})
  foreach(name gtest gtest_main gmock gmock_main)
    file(CREATE_LINK \${CMAKE_BINARY_DIR}/lib/lib\${name}.a \${CMAKE_CURRENT_BINARY_DIR}/\${folder}/lib\${name}.a SYMBOLIC)
  endforeach()
endforeach()
`;

/**
 * Goes at the end of CMake's own ExternalProject.cmake. FetchContent, CPM and a nested call of CMake all download
 * through it, and no option would reach them all.
 */
export const COPY_IN_PLACE_OF_DOWNLOAD = `
function(ExternalProject_Add name)
  set(call "")
  set(whole "")
  set(address "")
  set(key "")
  math(EXPR last "\${ARGC} - 1")
  foreach(i RANGE 1 \${last})
    set(word "\${ARGV\${i}}")
    if(word MATCHES "^[A-Z][A-Z0-9_][A-Z0-9_]+$" AND NOT word MATCHES "^(TRUE|FALSE|OFF|YES|COMMAND|HEAD)$")
      set(key "\${word}")
    elseif(key MATCHES "^(URL|(GIT|SVN|HG)_REPOSITORY)$" AND word MATCHES "^(https?|git|ssh|ftp)(://|@)")
      string(TOLOWER "\${word}" address)
    endif()
    string(APPEND whole " [==[\${word}]==]")
    if(NOT key MATCHES "^(URL.*|GIT_.*|SVN_.*|HG_.*|(DOWNLOAD|UPDATE|PATCH)_COMMAND|DOWNLOAD_EXTRACT_TIMESTAMP)$")
      string(APPEND call " [==[\${word}]==]")
    endif()
  endforeach()
  if(address STREQUAL "")
    cmake_language(EVAL CODE "_ExternalProject_Add(\${name} \${whole})")
    return()
  endif()
  set(source ${STAND_INS}/unknown)
  file(GLOB names RELATIVE ${STAND_INS} ${STAND_INS}/*)
  foreach(each IN LISTS names)
    if(address MATCHES "/\${each}([./]|$)")
      set(source ${STAND_INS}/\${each})
    endif()
  endforeach()
  message(STATUS "\${source} stands in for \${address}")
  cmake_language(EVAL CODE "_ExternalProject_Add(\${name} \${call} DOWNLOAD_COMMAND cp -a \${source}/. <SOURCE_DIR>)")
endfunction()
`;
