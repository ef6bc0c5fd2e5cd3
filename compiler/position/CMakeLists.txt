hbush_module(position hb_game dep::nauty)
