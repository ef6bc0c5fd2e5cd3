hbush_module(language hb_grammar hb_solver hb_library hb_stdlib)
