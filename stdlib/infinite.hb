# Infinite positions: ordinals, real numbers, infinitesimals and transfinite nimbers.

## A blue stalk whose height is the ordinal n. It is worth n.
let beanstalk(n) = [B^n]
assert all(beanstalk(n) == n for n in (3, omega, omega + 1, 2*omega, omega^2, omega^omega))

## A green stalk whose height is the ordinal n: a nim heap, worth `*n`.
let green_beanstalk(n) = [G^n]
assert all(green_beanstalk(n) == *n for n in (3, omega, omega + 1, omega^2))
assert green_beanstalk(omega + 3) + green_beanstalk(omega + 5) == *6

## A blue edge under infinitely many red ones. It is worth 1/omega: more than 0, and less than every positive real.
let epsilon = [B R^omega]
assert epsilon == 1/omega and epsilon > up and 1000000 * epsilon < 1/1000000

## The stalk worth 1/omega^n, for an ordinal n. Each is infinitely smaller than the one before.
let epsilon_power(n) = [B R^(omega * n)]
assert all(epsilon_power(n) == 1/omega^n for n in (0, 1, 2, 3, omega))

## The stalk worth omega/2^k: infinitely many blue edges, under k times as many red ones.
let omega_halves(k) = [B^omega R^(omega * k)]
assert all(omega_halves(k) == omega/2^k for k in 0..4)

## The stalk whose value, multiplied by itself, is omega.
let root_omega = [B^omega R^(omega^2)]
assert root_omega == sqrt(omega) and value(root_omega)^2 == omega

## The stalk `start`, and then the stalk `period` for ever. If both are finite, and the period has both blue and red
## and no green, it is worth a fraction that no finite position is.
let recurring(start, period) = [{start} {period}^omega]
assert recurring([], [BR]) == 2/3 and recurring([BR], [RRB]) == 1/7

## The stalk worth 1/3, which is 0.010101... in binary.
let third = recurring([BR], [RB])
assert third == 1/3 and 3 * third + [R] == 0

## The stalk that spells 0.111... in binary, the counterpart of 0.999... It falls short of 1 by 1/omega.
let almost_one = recurring([BR], [B])
assert almost_one < 1 and almost_one + epsilon == 1

## The stalk worth the number x and 1/omega more.
let just_above(x) = stalk(x + 1/omega)
assert just_above(1) == [BB R^omega] and just_above(1/3) == third : [B]

## The stalk worth the number x less 1/omega.
let just_below(x) = stalk(x - 1/omega)
assert just_below(1) == almost_one and all(just_below(x) < x for x in (0, pi, omega))

## The values of the first 1, 2, ..., n edges of the stalk p. They close in on p, if it is worth a real number.
let approximations(p, n) = (value(prefix(p, k)) for k in 1..n)
assert approximations(third, 5)[5] == 5/16
assert all(abs(approximations(stalk(pi), 20)[k] - pi) < 2^(4 - k) for k in 4..20)
