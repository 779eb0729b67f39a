cmake_minimum_required(VERSION 3.16)
project(espalier LANGUAGES CXX)

set(ESPALIER_LINK "$<CONFIG:Debug>" CACHE STRING "1 or 0: whether the link and recordings are compiled in")

add_library(espalier STATIC src/espalier.cpp)
add_library(espalier::espalier ALIAS espalier)
target_include_directories(espalier PUBLIC include PRIVATE src)
target_compile_features(espalier PUBLIC cxx_std_17)
target_compile_definitions(espalier PUBLIC "ESPALIER_LINK=$<BOOL:${ESPALIER_LINK}>")
set_target_properties(espalier PROPERTIES POSITION_INDEPENDENT_CODE ON)
if(NOT MSVC)
  # A fused multiply and add would round otherwise than the other runtimes do.
  target_compile_options(espalier PRIVATE -ffp-contract=off)
endif()
if(WIN32)
  target_link_libraries(espalier PRIVATE $<$<BOOL:${ESPALIER_LINK}>:ws2_32>)
endif()
