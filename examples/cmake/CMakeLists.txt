# cmake -S . -B build -G Ninja && cmake --build build
cmake_minimum_required(VERSION 3.20)
project(loom LANGUAGES NONE)

find_program(TDGEN tdgen REQUIRED)

set(input "${CMAKE_CURRENT_SOURCE_DIR}/defs/Loom.td")
set(output "${CMAKE_CURRENT_BINARY_DIR}/dialects")
set(depfile "${CMAKE_CURRENT_BINARY_DIR}/loom.d")

# The depfile names every include, so none is listed here.
add_custom_command(
  OUTPUT "${output}/loom/__init__.py"
  COMMAND "${TDGEN}" "${input}" -o "${output}" -d "${depfile}" --strict
  DEPENDS "${input}" "${TDGEN}"
  DEPFILE "${depfile}"
  COMMENT "Generating the loom dialect"
  VERBATIM)

add_custom_target(loom_dialect ALL DEPENDS "${output}/loom/__init__.py")
