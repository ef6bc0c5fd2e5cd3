# Games that are values alone: tinies, minies and switches.

## Tiny x, `{0 || 0 | -x}`. For a positive number x it is positive, but less than `up`, and a larger x makes it
## smaller.
let tiny(x) = {0 || 0 | -x}
assert tiny(0) == up
assert all(tiny(x) > 0 and tiny(x) < up for x in (1/4, 1, 2, 10))
assert 10 * tiny(2) < tiny(1)

## Miny x, `{x | 0 || 0}`: the negative of tiny x.
let miny(x) = {x | 0 || 0}
assert all(miny(x) == -tiny(x) for x in (0, 1/2, 1, 3))

## The switch `{a | b}`. For numbers with a > b, its mean is (a + b)/2 and its temperature is (a - b)/2.
let switch(a, b) = {a | b}
assert switch(1, -1) == ±1 and switch(3, 1) == 2 + ±1
assert all(mean(switch(a, b)) == (a + b)/2 for a in 0..3 for b in -2..(a - 1))
assert all(temperature(switch(a, b)) == (a - b)/2 for a in 0..3 for b in -2..(a - 1))

## The sum of `±x` for each x in a list. If the numbers are positive and falling, the first player gains
## their alternating sum.
let switches(xs) = value(sum(±x for x in xs))
assert switches(()) == 0 and switches((2, 2)) == 0
assert left_stop(switches((5, 3, 1))) == 5 - 3 + 1 and right_stop(switches((5, 3))) == -5 + 3

## The uptimal whose digits are the list's items: `uptimal((2, 1))` is 0.21, or `2*up + up^2`. Its first digit is its
## atomic weight.
let uptimal(digits) = value(sum(digits[i] * up^i for i in 1..len(digits)))
assert uptimal((2, 1)) == 2*up + up^2 and uptimal((0, 1)) == {0 | down + *}
assert all(atomic_weight(uptimal((a, b))) == a for a in 0..2 for b in 0..2)
