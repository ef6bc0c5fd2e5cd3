# A library for a first course.
import std.flowers

## Half a move for Left.
let half = [BR]
assert half + half + [R] == 0

## The house of the third lecture.
let house = graph {
  ground -B- a -R- b -B- ground
  a -G- roof -G- b
  roof at (0.5, 2); a at (0, 1); b at (1, 1)
}

## A row of n blue flowers, each taller than the last.
let border(n) = sum(flower(k, 1) for k in 1..n)

## Every position of up to four edges.
let atlas = (p for n in 1..4 for p in graphs(n, "BRG"))
