# Flowers, sprigs and gardens: all-small positions, in which atomic weights decide who wins.

## A green stem of `stem` edges under `petals` blue loops, or red ones if `petals` is negative. With a stem, its
## atomic weight is 1 if it is blue and -1 if it is red, however many petals it has.
let flower(stem, petals) = [G^stem] : (if petals < 0 then -_petals(-petals) else _petals(petals))
let _petals(n) = n * graph { ground -B- ground }
assert flower(1, 1) == up + * and flower(3, 0) == *3 and flower(2, -3) == -flower(2, 3)
assert all(flower(stem, n) == [G^stem [B]^n] for stem in 1..3 for n in 0..3)
assert all(atomic_weight(flower(stem, n)) == 1 for stem in 1..4 for n in 1..3)

## A green stem of `stem` edges under the stalk that is worth the number x. It is worth `*stem : x`.
let blossom(stem, x) = [G^stem] : stalk(x)
assert all(blossom(stem, x) == (*stem : x) for stem in 1..3 for x in (-2, -1/2, 0, 3/4, 1))
assert blossom(2, 3) == flower(2, 3)

## One green edge under the stalk that is worth the number x. Whoever starts wins it.
let sprig(x) = blossom(1, x)
assert sprig(0) == * and sprig(1) == up + *
assert all(outcome(sprig(x)) == First and sprig(x) + sprig(-x) == 0 for x in (1/4, 1/2, 1, 3))

## A sprig for each number in the list, side by side.
let sprigs(xs) = sum(sprig(x) for x in xs)
assert sprigs((1, -1)) == 0 and outcome(sprigs((1/2, 1/4))) == Left

## A flower for each `(stem, petals)` in the list, side by side. A player who is two flowers ahead wins, whoever starts.
let garden(beds) = sum(flower(bed[1], bed[2]) for bed in beds)
assert garden(((2, 1), (2, -1))) == 0
assert all(outcome(garden(((a, 1), (b, 1), (1, 2), (c, -3)))) == Left for a in 1..3 for b in 1..3 for c in 1..3)
