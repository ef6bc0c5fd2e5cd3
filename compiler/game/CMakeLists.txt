hbush_module(game hb_support dep::mpfr dep::gmpxx)
