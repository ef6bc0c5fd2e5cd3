# Writes OUTPUT, the C++ source that holds the text of every module in FOLDER.
file(GLOB modules "${FOLDER}/*.hb")
set(rows "")
foreach(module ${modules})
  get_filename_component(name "${module}" NAME_WE)
  file(READ "${module}" bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${bytes}")
  string(APPEND rows "      {\"${name}\", \"${escaped}\"},\n")
endforeach()
file(WRITE "${OUTPUT}" "#include \"stdlib/stdlib.hpp\"

std::span<const hb::StandardModule> hb::standard_modules() {
  static constexpr StandardModule kModules[] = {
${rows}  };
  return kModules;
}
")
