extension Stepper {
  /// The font and colour of a part, with nothing left unset but the typeface.
  package func style(of part: Part, in state: State) -> TextStyle {
    let faded = Color(light: Color(hex: 0x5B738B, alpha: 0x5E), dark: Color(hex: 0x8396A8, alpha: 0x5E))
    let text = { (color: Color) in presentation.defaultTextColor(color, forAnyPage: color) }
    let defaults =
      switch part {
      case .title: TextStyle(size: 15, weight: 600, color: text(FioriColors.primaryLabel))
      case .valueText: TextStyle(size: 17, weight: 400, color: text(FioriColors.primaryLabel))
      case .hint: TextStyle(size: 13, weight: 400, color: text(FioriColors.tertiaryLabel))
      case .border: TextStyle(color: faded)
      case .decreaseButton, .increaseButton:
        TextStyle(color: presentation.brandMark(leastOnLight: 3) ?? FioriColors.tint)
      }
    let shared = defaults.size == nil ? TextStyle() : presentation.text
    var style = (styles[part]?[.normal] ?? TextStyle()).falling(backOn: shared).falling(backOn: defaults)
    if state == .disabled { style.color = faded }
    if state == .highlighted, part == .border { style.color = self.style(of: .increaseButton, in: .normal).color }
    return (styles[part]?[state] ?? TextStyle()).falling(backOn: style)
  }

  /// Changes each style that has been set for a text, in any state.
  package mutating func changeOwnTextStyles(_ change: (inout TextStyle) -> Void) {
    for part in [Part.title, .valueText, .hint] {
      for state in State.allCases where styles[part]?[state] != nil {
        change(&styles[part, default: [:]][state, default: TextStyle()])
      }
    }
  }
}
