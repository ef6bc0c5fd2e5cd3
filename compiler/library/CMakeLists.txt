hbush_module(library hb_position dep::sqlite)
