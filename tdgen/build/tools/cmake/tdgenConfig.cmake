# Found by find_package(tdgen), given -Dtdgen_DIR=$(tdgen --cmake-dir). See docs/build.md.

if(CMAKE_VERSION VERSION_LESS 3.20)
  set(tdgen_FOUND FALSE)
  set(tdgen_NOT_FOUND_MESSAGE "tdgen needs CMake 3.20 or later")
  return()
endif()
cmake_policy(VERSION 3.20)

# The command of this installation lies above its site-packages; else take that on PATH.
get_filename_component(_tdgen_site "${CMAKE_CURRENT_LIST_DIR}/../../../.." ABSOLUTE)
find_program(tdgen_EXECUTABLE tdgen HINTS
  "${_tdgen_site}/../../../bin" "${_tdgen_site}/../../Scripts" "${_tdgen_site}/bin"
  "${_tdgen_site}/.venv/bin")
unset(_tdgen_site)
if(NOT tdgen_EXECUTABLE)
  set(tdgen_FOUND FALSE)
  set(tdgen_NOT_FOUND_MESSAGE "no tdgen command was found; set tdgen_EXECUTABLE")
  return()
endif()

function(tdgen_add_dialects name)
  cmake_parse_arguments(PARSE_ARGV 1 arg
    "STRICT;CHECK_INTRINSICS;NO_CPP;EXCLUDE_FROM_ALL"
    "OUTPUT;DEPFILE;COMPILE_COMMANDS"
    "INPUTS;EMIT;INCLUDE_DIRS;DEFINES;DIALECT;HOOKS;TEMPLATES;CPP;DEPENDS")
  if(arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "tdgen_add_dialects: unknown arguments: ${arg_UNPARSED_ARGUMENTS}")
  elseif(NOT arg_INPUTS OR NOT arg_OUTPUT)
    message(FATAL_ERROR "tdgen_add_dialects needs INPUTS and OUTPUT")
  endif()

  set(command "${tdgen_EXECUTABLE}")
  set(depends "${tdgen_EXECUTABLE}" ${arg_DEPENDS})
  foreach(input IN LISTS arg_INPUTS)
    get_filename_component(input "${input}" ABSOLUTE)
    list(APPEND command "${input}")
    if(NOT IS_DIRECTORY "${input}")
      list(APPEND depends "${input}")
    endif()
  endforeach()

  get_directory_property(includes INCLUDE_DIRECTORIES)
  list(APPEND arg_INCLUDE_DIRS "${CMAKE_CURRENT_SOURCE_DIR}" ${includes} ${MLIR_INCLUDE_DIRS})
  set(settings INCLUDE_DIRS TEMPLATES CPP EMIT DEFINES DIALECT HOOKS)
  set(flags -I --templates --cpp --emit -D --dialect --hooks)
  foreach(setting flag IN ZIP_LISTS settings flags)
    foreach(value IN LISTS arg_${setting})
      if(setting MATCHES "INCLUDE_DIRS|TEMPLATES|CPP" AND NOT value MATCHES "^\\$<")
        get_filename_component(value "${value}" ABSOLUTE)
      endif()
      list(APPEND command "${flag}=${value}")
    endforeach()
  endforeach()
  set(settings STRICT CHECK_INTRINSICS NO_CPP)
  set(flags --strict --check-intrinsics --no-cpp)
  foreach(setting flag IN ZIP_LISTS settings flags)
    if(arg_${setting})
      list(APPEND command "${flag}")
    endif()
  endforeach()

  if(NOT arg_DEPFILE)
    set(arg_DEPFILE "${name}.d")
  endif()
  foreach(path IN ITEMS arg_OUTPUT arg_DEPFILE arg_COMPILE_COMMANDS)
    if(${path})
      get_filename_component(${path} "${${path}}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")
    endif()
  endforeach()
  if(arg_COMPILE_COMMANDS)
    list(APPEND command "--compile-commands=${arg_COMPILE_COMMANDS}")
  endif()
  # The command runs in the build folder, from which CMake takes a depfile's paths.
  if(arg_HOOKS)
    cmake_path(CONVERT "${CMAKE_CURRENT_SOURCE_DIR};$ENV{PYTHONPATH}" TO_NATIVE_PATH_LIST path)
    string(REPLACE ";" "$<SEMICOLON>" path "${path}")
    list(PREPEND command "${CMAKE_COMMAND}" -E env "PYTHONPATH=${path}")
  endif()

  # Inside the output, so that deleting that folder brings it back.
  set(stamp "${arg_OUTPUT}/.${name}.stamp")
  add_custom_command(
    OUTPUT "${stamp}"
    COMMAND ${command} -o "${arg_OUTPUT}" -d "${arg_DEPFILE}" --stamp "${stamp}"
    DEPENDS ${depends}
    DEPFILE "${arg_DEPFILE}"
    COMMENT "Generating ${name} with tdgen"
    VERBATIM)
  if(arg_EXCLUDE_FROM_ALL)
    add_custom_target(${name} DEPENDS "${stamp}")
  else()
    add_custom_target(${name} ALL DEPENDS "${stamp}")
  endif()
  set(${name}_STAMP "${stamp}" PARENT_SCOPE)
endfunction()
