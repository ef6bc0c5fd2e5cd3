# The positions of docs/gallery.md.
import std.figures as figures
import std.flowers
import std.furniture

let stalk_of_five = [BRBRR]

let tree = [B [R [B] [RB] [R]] [B [B [R] [R]] [R [B] [B] [R]]]]

let flower_garden = garden(((3, 5), (2, -4), (1, 1))) + [G^4] + [G^2 [B]^5]

let house = graph {
  ground -B- a -R- b -B- ground
  a -G- roof -G- b
  roof : [R]
}

let girl = figures.girl

let redwood_bed = hard_bed

let wheel = graph {
  for i in 1..8 {
    hub -B- rim[i] -R- rim[i % 8 + 1]
  }
  rim[1] -G- ground
  rim[2] -G- ground
}

let grid = graph {
  for x in 1..4 {
    ground -B- v[x, 1]
    for y in 1..3 {
      if y > 1 { v[x, y - 1] -B- v[x, y] }
      if x > 1 { v[x - 1, y] -R- v[x, y] }
    }
  }
}

let long_runs = [G^1000000] + [B [R]^100] + [(BR)^omega] + [B^omega R^omega B] + [(B^omega)^omega]
