# A tour of Hackenbush. Run it with `hbush eval tour.hb`, or open it in an editor and change things.
#
# Two players take turns to cut an edge, and whatever loses its path to the ground falls. Left cuts blue, Right cuts
# red, and either may cut green. A player who cannot cut loses.

# A stalk is read from the ground up. Its value is how many spare moves Left has.
let two = [BB]
let half = [BR]

# Why a half? Two of them exactly balance one red edge: whoever starts, loses.
assert half + half + [R] == 0
let fair = outcome(half + half + [R])

## A trunk with two branches.
let tree = [B [B] [RB]]

# Each red edge halves the stalk below it, and every fraction m/2^k has a stalk.
let halvings = ([B R^n] for n in 1..4)
assert stalk(13/8) == [BBRBR]

# Green edges play nim. These values are not numbers: the first player wins them.
let nim = [GGG] + [GGGG] + [GGGGG]
let openings = winning_moves(nim, Left)

## Positions may have cycles.
let house = graph {
  ground -B- a -R- b -B- ground
  a -G- roof -G- b
  roof : [R]
}

## A green stem with blue petals.
let flower(stem, petals) = [G^stem [B]^petals]

# This garden is better for Left than nothing, and yet worse than any positive number.
let garden = flower(1, 1) + [G]
assert garden > 0 and garden < 1 / 2^1000

# A claim can be tried on many cases. If one fails, you are shown which.
assert all(outcome(flower(n, 2) + [GB]) == Left for n in 1..6)
assert all(is_number(p) for p in graphs(4, "BR"))

# Or search: every tree of four edges that is worth 3/8.
let found = (p for p in trees(4, "BR") if p == 3/8)

## A binary tree. Its two halves are one term, so its size costs nothing.
let bush(depth) = if depth == 0 then [] else [G] : 2 * bush(depth - 1)
let big = bush(100)
let how_big = edges(big)

# Stalks may even go on for ever.
let two_thirds = [(BR)^omega]
let endless = [B^omega]
let tiny = [B R^omega]

# Next: `hbush explain tour.hb tree`, `hbush draw tour.hb house -o house.svg`, `hbush play tour.hb house`.
