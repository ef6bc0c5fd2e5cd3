let seed = [GBR]
let planted(p) = seed : p
