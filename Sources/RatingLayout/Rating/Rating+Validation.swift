extension Rating {
  package func validate() throws {
    let longest = Double(Limits.imageSide)
    try presentation.validate()
    try leadingText.validate()
    try trailingText.validate()
    try Limits.check(minimum, in: -Limits.magnitude...Limits.magnitude, option: "min")
    try Limits.check(maximum, in: -Limits.magnitude...Limits.magnitude, option: "max")
    try Limits.check(step, in: 0.000_001...1_000, option: "step")
    try Limits.check(points, in: 3...32, option: "points")
    try Limits.check(cornerRadius?.resolved(itemWidth: 100), in: 0...longest, option: "corner-radius")
    try Limits.check(innerRadius, in: 0.05...1, option: "inner-radius")
    try Limits.check(outlineWidth?.resolved(itemWidth: 100), in: 0.01...longest, option: "outline-width")
    try Limits.check(itemSize?.width, in: 1...longest, option: "item-size")
    try Limits.check(itemSize?.height, in: 1...longest, option: "item-size")
    try Limits.check(interItemSpacing, in: 0...longest, option: "spacing")
    try Limits.check(maxItemsPerWrapRow, in: 1...Limits.standard.items, option: "items-per-row")
    try Limits.check(maxWidth, in: 1...1e9, option: "max-width")
    try Limits.check(reviewCount, in: 0...1_000_000_000_000_000, option: "count")
    try Limits.check(reviewCountCeiling, in: 0...1_000_000_000_000_000, option: "count-ceiling")
    try Placeholder.validate(label, option: "label")
    try Limits.check(labelGap, in: 0...longest, option: "label-gap")
    let twoNumbers = "There are two numbers: the value, then the maximum."
    try Self.check(format: leadingLabelFormat, option: "leading-format", hint: twoNumbers) { $0.count <= 2 }
    try Self.check(format: trailingLabelFormat, option: "trailing-format", hint: twoNumbers) { $0.count <= 2 }
    try Self.check(
      format: reviewCountFormat, option: "count-format", hint: "Use only %d, and only once, as in '%d ratings'."
    ) {
      $0 == [0] || $0.isEmpty && Placeholder.occurs(in: reviewCountFormat)
    }
    for threshold in scoreColors.keys { try Limits.check(threshold, in: -1e9...1e9, option: "score-colors") }
    for threshold in scoreLogos.keys { try Limits.check(threshold, in: -1e9...1e9, option: "score-logos") }
    guard let grades else { return }
    for (threshold, grade) in grades {
      try Limits.check(threshold, in: -1e9...1e9, option: "grades")
      try Placeholder.validate(grade, option: "grades")
    }
  }

  /// - Parameter isAllowed: Given the decimal places of each of the format's numbers.
  private static func check(format: String?, option: String, hint: String, isAllowed: ([Int]) -> Bool) throws {
    guard let format else { return }
    try Placeholder.validate(format, option: option)
    let places = try locating(option: option) { try LabelFormat(format).places }
    guard isAllowed(places) else {
      throw RatingsmithError("\(format.quoted) has \(counted(places.count, "placeholder"))", hint: hint, option: option)
    }
  }
}
