# Trees. Where a function takes an `edge`, give it `[B]`, `[R]`, `[G]` or any longer stem.

## A trunk with every position of the list `branches` on its top. Only the sum of the branches' values matters:
## that is the colon principle.
let forked(trunk, branches) = trunk : sum(branches)
assert forked([B], ([B], [RB])) == 3/2 and forked([G], ([GGG], [GGGGG])) == *7
assert all(forked([BR], (p, -p)) == [BR] for p in stalks(2, "BRG"))

## A trunk with n copies of `edge` on its top. In green, it is worth `*` for even n and `*2` for odd n.
let broom(trunk, edge, n) = trunk : (n * edge)
assert all(broom([G], [G], n) == *(1 + n % 2) for n in 0..6)
assert all(broom([B], [R], n) == 1/2^n and broom([B], [B], n) == n + 1 for n in 0..6)

## A spine of n copies of `edge`, with a `leg` above each. With one green edge for each, it is worth `*(2*n)`.
let caterpillar(edge, leg, n) = [({edge} [{leg}])^n]
assert all(edges(caterpillar([B], [R], n)) == 2*n for n in 0..6)
assert all(caterpillar([G], [G], n) == *(2*n) for n in 0..8)

## A trunk that forks into `ways` branches, as does each branch, until the tree is `height` edges high. In green it is
## worth `*` if `ways` is even, and `*height` if it is odd.
let full_tree(edge, ways, height) = if height == 0 then [] else edge : (ways * full_tree(edge, ways, height - 1))
assert all(full_tree([G], ways, h) == *(if ways % 2 == 0 then 1 else h) for ways in 1..4 for h in 1..5)

## The full tree that forks in two. It has 2^height - 1 copies of `edge`.
let binary_tree(edge, height) = full_tree(edge, 2, height)
assert edges(binary_tree([G], 100)) == 2^100 - 1 and binary_tree([B], 100) == 2^100 - 1

## The Fibonacci tree of order k, with its root as the ground: the root's branches carry the trees of orders k - 1 and
## k - 2. The tree of order 1 is a root alone, and there is none of order 0.
let fibonacci_tree(edge, k) =
  if k < 2 then []
  else (edge : fibonacci_tree(edge, k - 1)) + (if k > 2 then edge : fibonacci_tree(edge, k - 2) else [])
assert all(edges(fibonacci_tree([G], k)) == (0, 1, 3, 6, 11, 19)[k] for k in 1..6)
assert winning_moves(fibonacci_tree([G], 10), Left) == 17
