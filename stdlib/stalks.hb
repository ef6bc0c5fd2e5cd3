# Stalks: bamboo, nim positions and numbers.

## A green stalk of n edges. It is a nim heap, worth `*n`.
let bamboo(n) = [G^n]
assert all(bamboo(n) == *n for n in 0..8)

## A position of nim: a bamboo stalk for each number in the list. It is worth their nim-sum.
let nim(heaps) = sum(bamboo(n) for n in heaps)
assert nim((3, 4, 5)) == *2 and outcome(nim((1, 2, 3))) == Second
assert all(nim((a, b)) == *a + *b for a in 0..4 for b in 0..4)

## The stalk worth the whole number n: all blue, or all red if n is negative.
let integer(n) = if n < 0 then [R^(-n)] else [B^n]
assert all(integer(n) == n and edges(integer(n)) == abs(n) for n in -4..4)

## The stalk worth 1/2^k: a blue edge under k red ones.
let halves(k) = [B R^k]
assert halves(0) == 1 and all(halves(k) == 1/2^k for k in 1..8)

## The stalk worth m/2^k. It has as many edges as the number's birthday.
let dyadic(m, k) = stalk(m/2^k)
assert dyadic(13, 3) == [BBRBR]
assert all(dyadic(m, 3) == m/8 and edges(dyadic(m, 3)) == birthday(m/8) for m in -20..20)

## A stalk of n edges that are blue and red by turns, from blue. Its value, (2 + (-1/2)^(n - 1))/3, closes in on 2/3.
let zigzag(n) = [(BR)^(floor(n/2)) B^(n % 2)]
assert all(edges(zigzag(n)) == n and 3 * value(zigzag(n)) == 2 + (-1/2)^(n - 1) for n in 1..10)

## The stalks of all the numbers that are born by day n: 2^(n + 1) - 1 of them, no two equal.
let numbers_by_day(n) = (p for day in 0..n for p in stalks(day, "BR"))
assert all(len(numbers_by_day(n)) == 2^(n + 1) - 1 for n in 0..5)
assert len((p for p in numbers_by_day(3) for q in numbers_by_day(3) if p == q)) == 15
