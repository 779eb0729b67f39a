# `npm run example cpp` builds and starts this. It needs SDL 2.0.18 or later.
cmake_minimum_required(VERSION 3.16)
project(squad LANGUAGES CXX)

set(ROOT "${CMAKE_CURRENT_SOURCE_DIR}/../../..")
set(AI "${CMAKE_CURRENT_SOURCE_DIR}/../ai" CACHE PATH "The Espalier project")
set(ESPALIER node "${ROOT}/out/cli/index.js" CACHE STRING "The espalier command")

find_package(SDL2 REQUIRED)
add_subdirectory("${ROOT}/engines/cpp" espalier)

# Every build bakes the pack, so it is never stale. The header is only touched when a name changes.
add_custom_target(ai
  COMMAND ${ESPALIER} types "${AI}" --lang cpp --out ai.h
  COMMAND ${ESPALIER} bake "${AI}" --out squad.pack
  BYPRODUCTS ai.h squad.pack
  VERBATIM)

add_executable(squad canvas.cpp draw.cpp field.cpp main.cpp nodes.cpp squad.cpp)
add_dependencies(squad ai)
target_include_directories(squad PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(squad PRIVATE espalier::espalier SDL2::SDL2)
# With no folder for each configuration, the program lies beside its pack.
set_target_properties(squad PROPERTIES RUNTIME_OUTPUT_DIRECTORY "$<1:${CMAKE_CURRENT_BINARY_DIR}>")
