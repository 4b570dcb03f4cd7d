import StarGeometry

/// The four website badges that consist of rows and columns.
extension WebsiteBadge {
  /// Logo, label, grade, items, value and count in one line.
  func arrangePill() throws -> Arrangement {
    let grade = try getDistinctGrade()
    let logo = try makeLogo(height: 20, width: 96)
    let line = makeRow(
      [
        logo,
        try locating(option: "label") { try makeText(texts.label, size: 14, weight: grade == nil ? 600 : 400) }?.spaced(
          by: scale(10)),
        try makeText(grade, size: 14, weight: 600)?.spaced(by: scale(10)),
        try makeItems(side: 17).spaced(by: getLabelGap(default: 10)),
        try (rating.showsScore ? makeText(getScoreText(), size: 14, weight: 600) : makeValue(size: 14, weight: 600))?
          .spaced(by: getLabelGap(default: 10)),
        try makeCaption()?.spaced(by: scale(8)),
      ], sharesBaseline: true)
    let verticalInset = max(scale(6), ((scale(40) - (line?.size.height ?? 0)) / 2).rounded(.up))
    return Arrangement(
      content: line, label: texts.label, grade: grade, inset: Size(width: scale(18), height: verticalInset),
      cornerRadius: .infinity)
  }

  /// The value on a tile, beside the grade and the count.
  func arrangeScore() throws -> Arrangement {
    let grade = try getDistinctGrade()
    let label = grade == nil && rating.label == nil ? texts.language.badgeWords.customerRating : texts.label
    let fill = isRated ? palette.accent : BadgeColors.unrated
    let valueText = try isRated ? texts.valueLabel().visibleText : "–"
    let tile = try makeText(
      rating.showsLeadingLabel ? valueText : nil, size: 19, weight: 700, color: isRated ? palette.accentText : .white
    ).map { value in
      makeTile(
        around: value, size: Size(width: max(scale(44), value.size.width + scale(14)), height: scale(44)), color: fill)
    }
    let lines = Block.makeColumn(
      [
        try makeParagraph(
          label, size: grade == nil ? 15 : 13, weight: grade == nil ? 600 : 500, width: 240, alignment: startAlignment),
        try makeText(grade, size: 15, weight: 600)?.spaced(by: scale(8)),
        try makeScoreLine()?.spaced(by: scale(8)),
        try makeCaption()?.spaced(by: scale(8)),
      ], alignment: startAlignment)
    let content = makeRow([
      tile, lines?.spaced(by: getLabelGap(default: 11)), try makeLogo(height: 28, width: 104)?.spaced(by: scale(16)),
    ])
    return Arrangement(
      content: content, label: label, grade: grade, inset: Size(width: scale(14), height: scale(12)), alignment: .start)
  }

  /// The logo beside the label, the value with its items, and the count.
  func arrangePanel() throws -> Arrangement {
    let label = try getHeading()
    let lines = Block.makeColumn(
      [
        try makeParagraph(label, size: 13, weight: 500, width: 240, alignment: startAlignment),
        makeRow([try makeValue(size: 22), try makeItems(side: 19).spaced(by: getLabelGap(default: 8))])?.spaced(
          by: scale(8)),
        try makeScoreLine(size: 12)?.spaced(by: scale(9)),
        try makeCaption(isSentence: true, size: 12)?.spaced(by: scale(9)),
      ], alignment: startAlignment)
    let content = makeRow([try makeLogo(height: 48, width: 112, isTiled: true), lines?.spaced(by: scale(15))])
    return Arrangement(
      content: content, label: label, inset: Size(width: scale(19), height: scale(17)), alignment: .start)
  }

  /// The grade, the items, the score, the count, and the logo with the label, all centred.
  func arrangeStack() throws -> Arrangement {
    let grade = try getDistinctGrade()
    let logo = try makeLogo(height: texts.label == nil ? 24 : 18, width: 120)
    let label = try makeParagraph(texts.label, size: 13, weight: 600, width: 190)
    let isFooterOneLine =
      (label?.size.height ?? 0) < scale(20) && (logo?.size.width ?? 0) + (label?.size.width ?? 0) <= scale(160)
    let footerParts = [logo, label?.spaced(by: scale(isFooterOneLine ? 7 : 10))]
    let footer = isFooterOneLine ? makeRow(footerParts) : Block.makeColumn(footerParts)
    let showsScore = rating.showsLeadingLabel || rating.showsScore
    let content = Block.makeColumn([
      try makeParagraph(grade, size: 20, weight: 700, width: 220),
      try makeItems(side: 26).spaced(by: getLabelGap(default: 12)),
      try makeText(showsScore ? getScoreText() : nil, size: 13, weight: 600)?.spaced(by: getLabelGap(default: 12)),
      try makeCaption(isSentence: true, size: 12)?.spaced(by: scale(isRated && showsScore ? 9 : 12)),
      footer?.spaced(by: scale(15)),
    ])
    return Arrangement(
      content: content, label: texts.label, grade: grade, inset: Size(width: scale(24), height: scale(20)))
  }

  /// Returns the grade, unless the label already shows it.
  private func getDistinctGrade() throws -> String? {
    var isInLabel = false
    _ = try Placeholder.fill(texts.label == nil ? nil : rating.label) {
      isInLabel = isInLabel || $0 == .grade
      return ""
    }
    return isInLabel ? nil : try texts.getGrade()
  }
}
