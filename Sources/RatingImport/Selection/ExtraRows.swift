import RatingOptions
import TabularIO

/// Finds the rows that only repeat a product's id, such as those that Shopify adds for each further picture.
final class ExtraRows {
  private let id: Template
  private var numbers = TextNumbers()
  /// For each row, its product, or a negative number if it must stay whatever the others hold.
  private var rows: [(product: Int32, isBlank: Bool)] = []
  private var valueCounts: [Int32] = []

  init(id: Template) { self.id = id }

  func add(_ record: Record, value: Template?) {
    let product = id.withBytes(in: record) { bytes, _ in
      record.hasProblem || KeyNumbers.isBlank(bytes) || bytes.elementsEqual("0".utf8) ? -1 : numbers.number(of: bytes)
    }
    let text = value?.valueCell(in: record).text ?? ""
    if product == valueCounts.count { valueCounts.append(0) }
    if product >= 0, !WrittenScore.isUnrated(text) { valueCounts[product] += 1 }
    rows.append((Int32(product), text.isEmpty))
  }

  /// The indices of all but the extra rows. Those have an empty value, not a word for unrated. A product without
  /// any value keeps its first.
  func keptRows() -> [Int] {
    var seenCount: Int32 = 0
    return rows.indices.filter { index in
      let (product, isBlank) = rows[index]
      let isFirst = product == seenCount
      if isFirst { seenCount += 1 }
      return product < 0 || !isBlank || valueCounts[Int(product)] > 1 || valueCounts[Int(product)] == 0 && isFirst
    }
  }
}
