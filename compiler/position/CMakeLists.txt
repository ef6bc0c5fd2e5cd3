hbush_module(position hb_game dep::nauty)
set_source_files_properties(enumeration/labelling.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
