extension Rating: Subject {
  package func layout(using layouter: Layouter, withControl: Bool) throws -> Layout {
    let arrangement = try RatingArrangement(self, layouter: layouter)
    var layout = Layout(scene: arrangement.scene, texts: arrangement.texts)
    if withControl { layout.control = .rating(try RatingControl(self, arrangement: arrangement)) }
    return layout
  }

  package var mayBeSlow: Bool {
    onIcon.isHeavy || offIcon.isHeavy || halfIcon.isHeavy || points > 8 || presentation.text.typeface != nil
      || label.mayNeedOtherFonts || logo.isHeavy || scoreLogos.values.contains { !$0.isLight }
      || grades?.values.contains { Optional($0).mayNeedOtherFonts } == true
  }

  package var templateTexts: [String?] {
    let texts = [label, leadingLabelFormat, trailingLabelFormat, presentation.accessibilityLabel]
    return grades.map { texts + Array($0.values) } ?? texts
  }
}
