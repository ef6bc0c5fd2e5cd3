hbush_module(cli hb_language hb_picture hb_exchange)
target_link_libraries(hb_cli PRIVATE dep::cli11 dep::json dep::editline absl::strings)
set_source_files_properties(parse_arguments.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

file(GLOB commands CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" "*_command.cpp")
list(TRANSFORM commands REPLACE "(.*)\\.cpp" "HB_COMMAND(\\1)\n")
string(JOIN "" commands ${commands})
file(CONFIGURE OUTPUT command_list.inc CONTENT "${commands}")
target_include_directories(hb_cli PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")

add_executable(hbush main.cpp)
target_link_libraries(hbush PRIVATE hb_cli)

# The man page and the completions come from the commands' own descriptions.
set(kinds man bash zsh fish)
set(paths man/man1/hbush.1 bash-completion/completions/hbush zsh/site-functions/_hbush
          fish/vendor_completions.d/hbush.fish)
set(manuals "")
foreach(kind path IN ZIP_LISTS kinds paths)
  set(output "${PROJECT_BINARY_DIR}/share/${path}")
  get_filename_component(folder "${output}" DIRECTORY)
  file(MAKE_DIRECTORY "${folder}")
  add_custom_command(OUTPUT "${output}" COMMAND hbush --generate ${kind} > "${output}" DEPENDS hbush)
  list(APPEND manuals "${output}")
endforeach()
add_custom_target(hbush_manuals ALL DEPENDS ${manuals})
