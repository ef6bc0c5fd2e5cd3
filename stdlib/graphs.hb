# Graphs with cycles. Where a function takes an `edge`, give it `[B]`, `[R]`, `[G]` or any longer stem.
# In green, each is worth what the fusion principle says: every edge on a cycle counts as `*`.

## A ring of n copies of `edge` through the ground. In green it is worth `*` if n is odd, and 0 if it is even.
let cycle(edge, n) = graph { ground -{edge}^n- ground }
assert all(edges(cycle([G], n)) == n and cycle([G], n) == *(n % 2) for n in 1..8)
assert cycle([B], 5) == 5

## A stem bent over, so that both of its ends are on the ground.
let arch(stem) = graph { ground[1] -{stem}- ground[2] }
assert arch([BRRB]) == 1 and arch([B R^5 B]) == 1/4 and arch([BR]) == 0

## A stem with a ring of n copies of `edge` on its top. In green, an odd ring adds one to the stem's nimber.
let lollipop(stem, edge, n) = stem : cycle(edge, n)
assert all(lollipop([G^k], [G], n) == *(k + n % 2) for k in 1..4 for n in 1..5)

## n copies of `spoke` from a hub, which is the ground, with their ends joined in a ring by copies of `rim`.
## For n of 2 or more in green, it is worth 0.
let wheel(spoke, rim, n) = graph {
  for i in 1..n { ground -{spoke}- v[i] -{rim}- v[i % n + 1] }
}
assert all(edges(wheel([G], [G], n)) == 2*n and wheel([G], [G], n) == 0 for n in 2..8)
assert all(wheel([B], [R], n) == -wheel([R], [B], n) for n in 1..5)

## A wheel with one stretch of its rim left out. In green it is worth `*`.
let fan(spoke, rim, n) = graph {
  for i in 1..n {
    ground -{spoke}- v[i]
    if i > 1 { v[i - 1] -{rim}- v[i] }
  }
}
assert all(edges(fan([G], [G], n)) == 2*n - 1 and fan([G], [G], n) == * for n in 1..8)

## `columns` posts on the ground, each of `rows` copies of `upright`, with copies of `across` between neighbours at every
## level. With two columns or more in green, it is worth `*` if `rows` is odd, and 0 if it is even.
let grid(upright, across, columns, rows) = graph {
  for y in 1..rows {
    for x in 1..columns {
      if y == 1 { ground[x] -{upright}- v[x, y] } else { v[x, y - 1] -{upright}- v[x, y] }
      if x > 1 { v[x - 1, y] -{across}- v[x, y] }
      ground[x] at (x, 0)
      v[x, y] at (x, y)
    }
  }
}
assert all(edges(grid([G], [G], w, h)) == (2*w - 1) * h for w in 1..4 for h in 0..4)
assert all(grid([G], [G], w, h) == *(h % 2) for w in 2..5 for h in 1..4)

## Two rails with n rungs between them: a grid of two columns. In green it is worth `*` if n is odd, and 0 if it is even.
let ladder(rail, rung, n) = grid(rail, rung, 2, n)
assert all(edges(ladder([G], [G], n)) == 3*n and ladder([G], [G], n) == *(n % 2) for n in 1..8)

## The complete graph on n vertices, of which one is the ground. In green it is worth `*` if n(n - 1)/2 is odd, and 0
## if that is even.
let complete(edge, n) = graph {
  for j in 2..n {
    ground -{edge}- v[j]
    for i in 2..(j - 1) { v[i] -{edge}- v[j] }
  }
}
assert all(edges(complete([G], n)) == n * (n - 1)/2 and complete([G], n) == *(n * (n - 1)/2 % 2) for n in 1..8)

## The complete bipartite graph between m vertices, of which one is the ground, and n others. For m and n of 2 or more
## in green, it is worth `*` if both are odd, and 0 if not.
let complete_bipartite(edge, m, n) = graph {
  for j in 1..n {
    ground -{edge}- b[j]
    for i in 2..m { a[i] -{edge}- b[j] }
  }
}
assert all(edges(complete_bipartite([G], m, n)) == m * n for m in 1..4 for n in 1..4)
assert all(complete_bipartite([G], m, n) == *(m * n % 2) for m in 2..5 for n in 2..5)
