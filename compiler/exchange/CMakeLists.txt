hbush_module(exchange hb_position)
