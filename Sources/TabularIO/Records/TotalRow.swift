import RatingBase

/// A row that starts with a word such as "Total", and whether its numbers are those of the rows above.
struct TotalRow {
  /// One cell under one decimal mark, since 1,200 has two readings.
  private struct Figure {
    let column: Int
    let hasDecimalComma: Bool
    let stated: Double
    /// How far rounding may have moved it.
    let tolerance: Double
    var sum = 0.0
    var count = 0.0
  }

  private static let words = [
    "total", "totals", "grandtotal", "sum", "average", "overall", "summe", "gesamt", "totale",
  ]

  private var figures: [Figure]

  private let classifier: any TableClassifier

  init(_ row: Row, classifier: any TableClassifier) {
    self.classifier = classifier
    figures = row.cells.flatMap { column, cell in
      [false, true].compactMap { hasDecimalComma in
        classifier.parseNumber(in: cell, hasDecimalComma: hasDecimalComma).map { stated in
          let hasOneDecimal = cell.text.dropLast().last == (hasDecimalComma ? "," : ".")
          return Figure(
            column: column, hasDecimalComma: hasDecimalComma, stated: stated, tolerance: hasOneDecimal ? 0.051 : 0.006)
        }
      }
    }
  }

  static func startsWithItsWord(_ record: Record) -> Bool {
    // Most cells are ruled out by their bytes, without making a string.
    let mayBeWord = record.withBytes(of: record.firstColumn) { bytes, _ in
      bytes.count <= 12 && !bytes.contains(where: \.isDigit) && "tgsao".utf8.contains((bytes.first ?? 0) | 0x20)
    }
    return mayBeWord && words.contains(record[record.firstColumn].text.foldedKey.filter { $0 != ":" })
  }

  /// Whether any cell is the sum or the mean of its column.
  var addsUp: Bool {
    figures.contains { $0.count > 0 && min(abs($0.stated - $0.sum), abs($0.stated - $0.sum / $0.count)) < $0.tolerance }
  }

  mutating func add(_ record: Record) {
    for index in figures.indices {
      let cell = record[figures[index].column]
      guard let number = classifier.parseNumber(in: cell, hasDecimalComma: figures[index].hasDecimalComma) else {
        continue
      }
      figures[index].sum += number
      figures[index].count += 1
    }
  }
}
