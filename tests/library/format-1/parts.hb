import "inner.hblib"
let grown(n) = planted([R^n])
