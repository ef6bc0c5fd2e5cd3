hbush_module(solver hb_position)
