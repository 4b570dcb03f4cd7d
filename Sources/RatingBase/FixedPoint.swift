/// A decimal with nine places, so that thresholds, steps and rounding follow the digits that a person wrote.
package struct FixedPoint: Hashable, Comparable, Sendable, CustomStringConvertible {
  package static var places: Int { 9 }
  package static var unitsPerOne: Int { 1_000_000_000 }
  package static var zero: FixedPoint { FixedPoint(units: 0) }

  package var units: Int

  package init(units: Int) {
    self.units = units
  }

  package init(_ whole: Int) {
    units = whole * Self.unitsPerOne
  }

  /// The decimal of at most 15 digits that `number` stands for. Its magnitude must be below 9 × 10⁹.
  package init(_ number: Double) {
    var (scale, unitsPerStep) = (Double(Self.unitsPerOne), 1)
    while abs(number) * scale >= 1e15 {
      scale /= 10
      unitsPerStep *= 10
    }
    units = Int((number * scale).rounded()) * unitsPerStep
  }

  package var double: Double { Double(units) / Double(Self.unitsPerOne) }
  /// Rounded toward zero.
  package var wholePart: Int { units / Self.unitsPerOne }
  package var fractionalPart: FixedPoint { FixedPoint(units: units % Self.unitsPerOne) }

  /// The number of decimal places in use.
  package var placesNeeded: Int {
    var (rest, places) = (units, Self.places)
    while places > 0, rest % 10 == 0 { (rest, places) = (rest / 10, places - 1) }
    return places
  }

  /// The nearest multiple of `step`, with ties away from zero.
  package func rounded(toMultipleOf step: FixedPoint) -> FixedPoint {
    FixedPoint(units: (abs(units) + step.units / 2) / step.units * step.units * units.signum())
  }

  package func rounded(places: Int) -> FixedPoint {
    rounded(toMultipleOf: FixedPoint(units: Self.powerOfTen(max(0, Self.places - places))))
  }

  /// `self` × `numerator` ÷ `denominator`, rounded. None may be negative.
  package func scaled(by numerator: FixedPoint, over denominator: FixedPoint) -> FixedPoint {
    if numerator == denominator { return self }
    let divisor = Int128(denominator.units)
    return FixedPoint(units: Int((Int128(units) * Int128(numerator.units) + divisor / 2) / divisor))
  }

  /// Digits, a point and a minus sign as programs read them, with no trailing zeros.
  package var description: String {
    var bytes = ByteBuffer(capacity: 24)
    bytes.append(decimal: units, places: Self.places)
    return bytes.string
  }

  package static func powerOfTen(_ exponent: Int) -> Int { (0..<exponent).reduce(1) { power, _ in power * 10 } }

  package static func < (a: FixedPoint, b: FixedPoint) -> Bool { a.units < b.units }
  package static func + (a: FixedPoint, b: FixedPoint) -> FixedPoint { FixedPoint(units: a.units + b.units) }
  package static func - (a: FixedPoint, b: FixedPoint) -> FixedPoint { FixedPoint(units: a.units - b.units) }
}

extension Double {
  /// As a person would type it: `24`, not `24.0`.
  package var plain: String {
    if abs(self) < 1e15, self == rounded() { return String(Int(self)) }
    return abs(self) < 9e9 && abs(self) >= 1e-6 ? FixedPoint(self).description : description
  }
}

extension Comparable {
  @inlinable package func clamped(to range: ClosedRange<Self>) -> Self {
    min(max(self, range.lowerBound), range.upperBound)
  }
}
