# The positions that docs/infinite.md draws.

let ordinals = [B^omega] + [B^omega B] + [B^(2*omega)] + [B^(omega^2)]
let between = [B^omega R] + [B^omega R^omega] + [B R^omega]
let reals = [BR (RB)^omega] + [(BR)^omega] + stalk(pi)
let nines = [BR B^omega] + [R]
let tree = [B [B^omega] [R] [B R^omega]]
let heaps = [G [G^omega] [G^omega GGG]] + [G^omega]
let arch = graph {
  ground[1] -B- a -R- ground[2]
  a : [B^omega]
}
