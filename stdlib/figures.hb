# Small figures for teaching, and drawings that are laid out with `at`. The drawings are this project's own.

## Two stalks `[BR]` and one red edge. Whoever starts loses, which shows that `[BR]` is worth half a move.
let two_halves = 2 * [BR] + [R]
assert two_halves == 0 and outcome(two_halves) == Second

## Four stalks `[BRR]` and one red edge. Whoever starts loses, which shows that `[BRR]` is worth a quarter.
let four_quarters = 4 * [BRR] + [R]
assert four_quarters == 0 and outcome(four_quarters) == Second

## A blue and a red leg under a red and a blue edge: small enough to play out move by move. It is worth -1/2, so Right
## wins whoever starts.
let easel = graph { ground -B- a -R- ground; a -R- b -B- c }
assert easel == -1/2 and outcome(easel) == Right

## Bamboo stalks of 3, 4 and 5 edges, which are a game of nim worth `*2`.
let bamboo_grove = [GGG] + [GGGG] + [GGGGG]
assert bamboo_grove == *2

## A green tree worth `*5`, for practising the colon principle.
let green_tree = [G [GG [G] [G]] [G [GGG] [GG]] [G [GG] [G]]]
assert green_tree == *5

## A green triangle on a green edge. Fusion turns the triangle into three loops, so it is worth `*2`.
let road_sign = graph { ground -G- a -GGG- a }
assert road_sign == *2

## A green figure with a cycle and a loop, for practising fusion. It is worth `*2`.
let scarecrow = graph {
  ground -G- a -GG- waist -GG- a
  waist -G- b -GG- hand
  b -G- neck -G- head -G- neck
  head : [G]
}
assert scarecrow == *2

## The arch blue, red, red, blue. It is worth 1, and fused it would be worth 0: fusion is for green alone.
let gateway = graph { ground -BRRB- ground }
assert gateway == 1 and graph { ground -B- ground -R- ground -R- ground -B- ground } == 0

## A girl with pigtails and a flower. She is worth infinitesimally less than 31/128, so Left wins.
let girl = graph {
  ground[1] -B- left_knee
  ground[2] -B- right_knee
  waist -R- left_hem -R- left_knee -R- right_knee -R- right_hem -R- waist
  waist -B- shoulders -B- chin
  shoulders -B- left_elbow -R- left_hand
  shoulders -B- right_elbow -R- right_hand -G- bloom
  bloom : [[R]^3]
  chin -B- left_ear -G- left_temple -G- right_temple -G- right_ear -B- chin
  left_ear -G- left_ear
  right_ear -G- right_ear

  ground[1] at (-0.45, 0); left_knee at (-0.45, 1.3); left_hem at (-1.3, 1.3)
  ground[2] at (0.45, 0); right_knee at (0.45, 1.3); right_hem at (1.3, 1.3)
  waist at (0, 3.1); shoulders at (0, 4); chin at (0, 4.5)
  left_elbow at (-1, 3.5); left_hand at (-1.6, 2.7)
  right_elbow at (1, 3.4); right_hand at (2, 3.5); bloom at (2.5, 4.4)
  left_ear at (-0.6, 5); left_temple at (-0.4, 5.7)
  right_ear at (0.6, 5); right_temple at (0.4, 5.7)
}
assert girl == 31/128 + down + down^2 + down^3 and outcome(girl) == Left

## A dog in blue and red, worth -5/4.
let dog = graph {
  ground[1] -B- chest; ground[2] -R- chest
  ground[3] -B- haunch; ground[4] -R- haunch
  chest -R- haunch -R- rump -B- withers -R- chest
  rump -B- tail_tip
  withers -B- throat -R- nose -R- crown -B- throat
  crown -B- crown

  ground[1] at (0.6, 0); ground[2] at (1.4, 0); ground[3] at (3, 0); ground[4] at (3.8, 0)
  chest at (1, 1.1); haunch at (3.4, 1.1); rump at (3.4, 2); withers at (1, 2); tail_tip at (4.1, 2.8)
  throat at (0.5, 2.6); nose at (-0.8, 2.7); crown at (0.45, 3.4)
}
assert dog == -5/4

## A house with a door and a chimney. It is an infinitesimal in favour of Right.
let house = graph {
  ground[1] -B- left_eave -R- right_eave -B- ground[2]
  left_eave -G- ridge -G- flue -G- right_eave
  flue -R- pot
  ground[3] -R- left_jamb -B- right_jamb -R- ground[4]

  ground[1] at (0, 0); left_eave at (0, 2); ridge at (1.5, 3.3)
  ground[2] at (3, 0); right_eave at (3, 2); flue at (2.25, 2.65); pot at (2.25, 3.5)
  ground[3] at (1.1, 0); left_jamb at (1.1, 1.25); ground[4] at (1.9, 0); right_jamb at (1.9, 1.25)
}
assert house == {*2 : -1 | 0} and is_infinitesimal(house) and house < 0

## An apple tree, with a blue trunk, green twigs and red loops for fruit. It is worth `4 + 3*down + *`.
let apple_tree = graph {
  ground -B- fork -B- middle -G- tip
  fork -B- left -G- far_left
  fork -B- right -G- far_right
  left -G- high_left
  right -G- high_right
  far_left -R- far_left
  high_right -R- high_right
  tip -R- tip

  fork at (0, 1.5); middle at (0, 2.7); tip at (0, 3.7)
  left at (-1, 2.3); far_left at (-2, 2.6); high_left at (-1.2, 3.4)
  right at (1, 2.3); far_right at (2, 2.6); high_right at (1.2, 3.4)
}
assert apple_tree == 4 + 3*down + *
