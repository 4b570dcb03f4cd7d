// The functions that Swift's standard library lacks. Every platform's C library has them, so they are bound by name, and
// the geometry imports no platform's module.

@_extern(c, "sin") package func sin(_ angle: Double) -> Double
@_extern(c, "cos") package func cos(_ angle: Double) -> Double
@_extern(c, "tan") package func tan(_ angle: Double) -> Double
@_extern(c, "acos") package func acos(_ cosine: Double) -> Double
@_extern(c, "atan2") package func atan2(_ y: Double, _ x: Double) -> Double
@_extern(c, "pow") package func pow(_ base: Double, _ exponent: Double) -> Double
