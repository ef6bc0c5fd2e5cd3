# Makes the library hb_NAME of every source in the current folder, except a program's main.cpp.
# The other arguments are the libraries that it links.
function(hbush_module name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/*.cpp")
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(hb_${name} STATIC ${sources})
  target_include_directories(hb_${name} PUBLIC "${PROJECT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/compiler")
  target_link_libraries(hb_${name} PUBLIC ${ARGN})
endfunction()
