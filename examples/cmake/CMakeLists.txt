# cmake -S . -B build -Dtdgen_DIR=$(tdgen --cmake-dir) && cmake --build build
cmake_minimum_required(VERSION 3.20)
project(loom LANGUAGES NONE)

find_package(tdgen REQUIRED)

tdgen_add_dialects(loom INPUTS defs/Loom.td OUTPUT dialects STRICT)

# A later step depends on the stamp, and so runs whenever any generated file changes.
add_custom_command(
  OUTPUT loom.zip
  COMMAND ${CMAKE_COMMAND} -E tar cf loom.zip --format=zip dialects
  DEPENDS loom ${loom_STAMP}
  COMMENT "Packing loom.zip"
  VERBATIM)
add_custom_target(loom_zip ALL DEPENDS loom.zip)
