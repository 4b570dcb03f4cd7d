extension Stepper {
  package func validate() throws {
    let largest = Double(Limits.magnitude)
    try presentation.validate()
    try Limits.check(minimumValue, in: -largest...largest, option: "min")
    try Limits.check(maximumValue, in: -largest...largest, option: "max")
    try Placeholder.validate(title, option: "title")
    try Placeholder.validate(hintText, option: "hint")
    guard stepValue > 0 else {
      throw RatingsmithError("the step is \(stepValue.plain)", hint: "It must be above 0.", option: "step")
    }
    try Limits.check(stepValue, in: 1e-9...largest, option: "step")
    for part in Part.allCases {
      for state in State.allCases { try styles[part]?[state]?.validate() }
    }
  }

  func validateValue() throws {
    guard minimumValue <= maximumValue else {
      throw RatingsmithError(
        "\(minimumValue.plain) is above the maximum, \(maximumValue.plain)",
        hint: "Lower it, or raise \(option: "max").",
        option: "min")
    }
    if let givenValue { try Limits.check(value: givenValue, in: minimumValue...maximumValue, clamps: clampsValue) }
  }
}
