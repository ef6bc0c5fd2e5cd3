# Games that are values alone: tinies, minies and switches.

## Tiny x, `{0 || 0 | -x}`. For a positive number x it is positive, and less than every multiple of any larger tiny.
let tiny(x) = {0 || 0 | -x}
