hbush_module(picture hb_position)
