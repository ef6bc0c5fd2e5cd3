hbush_module(stdlib)

file(GLOB modules CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/*.hb")
set(embedded "${CMAKE_CURRENT_BINARY_DIR}/embedded_modules.cpp")
add_custom_command(
  OUTPUT "${embedded}"
  COMMAND "${CMAKE_COMMAND}" "-DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}" "-DOUTPUT=${embedded}"
          -P "${CMAKE_CURRENT_SOURCE_DIR}/Embed.cmake"
  DEPENDS ${modules} Embed.cmake
  COMMENT "Embedding the standard library"
  VERBATIM)
target_sources(hb_stdlib PRIVATE "${embedded}")
