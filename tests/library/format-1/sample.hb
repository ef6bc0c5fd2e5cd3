# The source of sample.hblib, which has every kind of row, term and value of format 1.
# That file stands for the libraries that people already have: never compile it again.
import std.stalks
import "parts.hb"

## Nothing at all.
let empty = []
let stem = [B [R] (BR)^3 G]
let copies = 3 * [BR] + -[BG] + [[R]^2]
let größe = graph {
  ground[1] -B- a -R- b -B- ground[2]
  a -G- roof -G- b
  roof -BR^2- top
  b : [G^5]
  roof at (0.5, 2.25); ground[1] at (-1, 0)
}
let trimmed = cut(größe, 2, 7)
let hot = childish(graph { ground -B^6 R^4- ground })
let _bush(n) = if n == 0 then [] else [G] : (_bush(n - 1) + _bush(n - 1))
let bush = _bush(80)
let fine = [R B^100]
let heap = [G^(2^70)]
let ups = [GB] + [GB] + [GB] + [GG]
let flower = [G^3 B^2]
let third = [B R (RB)^omega]
let root = [B^omega R^(omega^2)]
let circle = stalk(pi + sqrt(2))
let beyond = [G^(omega + 3)] + [B^omega] + [GB]
let stump = cut([B^omega R^omega], omega + 2)
let atlas = graphs(2, "BRG")
let prize = {3 | 1/2 || -1}
let table = ((1, "one"), (2, "two"))
## A function that reaches into std, an imported source and an imported library.
let tower(n, p) = bamboo(n) : p + grown(n)
