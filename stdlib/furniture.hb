# Redwood furniture: blue feet on the ground, each under its own red leg, and all else red.
# A piece is worth 1/2^k for some whole k, but finding k is NP-hard.

## A redwood bed on `legs` legs. Each item of `slats` is a list of legs, numbered from 1, and stands for a vertex with a
## red edge to the top of each. A bed that is in one piece without the ground is worth 1/2^(m + 1), where m is the most
## red edges that can go while it stays so.
let bed(legs, slats) = graph {
  for i in 1..legs { ground[i] -B- ankle[i] -R- knee[i] }
  for j in 1..len(slats) {
    for i in slats[j] { slat[j] -R- knee[i] }
  }
}
assert bed(1, ()) == 1/2 and bed(2, ((1, 2),)) == 1/2 and bed(2, ((1, 2), (1, 2))) == 1/8
assert bed(3, ((1, 2), (2, 3), (1, 3))) == 1/8 and bed(3, ((1, 2, 3), (1, 2), (2, 3))) == 1/32

## A bed whose one slat rests on all of its n legs. For n of 2 or more no red edge can be spared, so it is worth 1/2.
let stool(n) = bed(n, (1..n,))
assert all(edges(stool(n)) == 3*n and stool(n) == 1/2 for n in 2..5)

## A bed on a row of n legs, with a slat between each two neighbours. It is worth 1/2.
let bench(n) = bed(n, ((i, i + 1) for i in 1..(n - 1)))
assert all(bench(n) == 1/2 for n in 1..5)

## A bed on n legs, with k slats that each rest on all of them. For n of 2 or more all but one slat can go, so it is
## worth 1/2^(n(k - 1) + 1).
let bunk(n, k) = bed(n, (1..n for slat in 1..k))
assert all(bunk(n, k) == 1/2^(n * (k - 1) + 1) for n in 2..4 for k in 1..3)

## The "moderately hard bed" of *Winning Ways*, chapter 7, as CGSuite's tests transcribe it. It has 30 edges and is
## worth 1/128.
let hard_bed = bed(7, ((1, 2), (1, 4), (1, 6), (2, 4, 5), (3, 6), (3, 7), (5, 6, 7)))
assert edges(hard_bed) == 30 and hard_bed == 1/128
