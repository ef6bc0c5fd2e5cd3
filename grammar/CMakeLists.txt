hbush_module(grammar hb_support)
target_link_libraries(hb_grammar PRIVATE dep::pegtl)
set_source_files_properties(parser/rules.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
