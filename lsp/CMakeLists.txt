hbush_module(lsp hb_language hb_picture dep::json absl::strings)

add_executable(hbush-lsp main.cpp)
target_link_libraries(hbush-lsp PRIVATE hb_lsp)
