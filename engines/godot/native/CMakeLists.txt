# Builds one of the add-on's native libraries into its bin folder:
#
#   cmake -B build && cmake --build build --config Release
#   cmake -B build -DESPALIER_LINK=0 && cmake --build build --config Release
#
# The first is for the editor and debug builds, and the second for releases.
cmake_minimum_required(VERSION 3.16)
set(CMAKE_BUILD_TYPE Release CACHE STRING "")
project(espalier_godot LANGUAGES CXX)

set(ESPALIER_LINK 1 CACHE STRING "1 for the debug library, which has the link, and 0 for the release")
set(ESPALIER_BIN "${PROJECT_SOURCE_DIR}/../bin" CACHE PATH "Where the library goes")

set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

# The add-on's folder has a copy of the runtime. In Espalier's repository it is a neighbour.
set(runtime "${PROJECT_SOURCE_DIR}/runtime")
if(NOT EXISTS "${runtime}")
  set(runtime "${PROJECT_SOURCE_DIR}/../../cpp")
endif()
add_subdirectory("${runtime}" runtime)

add_library(espalier_godot SHARED
  core.cpp describe.cpp extension.cpp interface.cpp kept.cpp methods.cpp scripts.cpp values.cpp
  variant.cpp)
target_include_directories(espalier_godot PRIVATE "${runtime}/src")
target_link_libraries(espalier_godot PRIVATE espalier::espalier)

# The names that espalier.gdextension lists.
string(TOLOWER "${CMAKE_SYSTEM_NAME}" system)
string(TOLOWER "${CMAKE_SYSTEM_PROCESSOR}" processor)
string(REPLACE amd64 x86_64 processor "${processor}")
string(REPLACE aarch64 arm64 processor "${processor}")
if(APPLE)
  set(platform macos)
else()
  set(platform "${system}.${processor}")
endif()
set_target_properties(espalier_godot PROPERTIES
  PREFIX ""
  OUTPUT_NAME "espalier.${platform}.$<IF:$<BOOL:${ESPALIER_LINK}>,debug,release>"
  LIBRARY_OUTPUT_DIRECTORY "$<1:${ESPALIER_BIN}>"
  RUNTIME_OUTPUT_DIRECTORY "$<1:${ESPALIER_BIN}>"
  UNITY_BUILD ON)

# A player's computer may lack this compiler's own libraries.
if(MINGW)
  target_link_options(espalier_godot PRIVATE -static -s)
elseif(system STREQUAL linux)
  target_link_options(espalier_godot PRIVATE -static-libstdc++ -static-libgcc -s
    LINKER:--exclude-libs,ALL,--gc-sections,--no-undefined)
endif()
