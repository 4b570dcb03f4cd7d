import RatingBase

/// Reads one sheet's rows.
final class SheetReader: RecordReader {
  private(set) var hiddenColumns: Set<Int> = []

  private let workbook: Workbook
  private let member: String
  private let record = Record()
  private let text = WorkbookText()
  private var place = (row: 0, column: -1)
  private var type = "n"
  private var format = CellFormat.plain
  private var isFormula = false
  /// The last row of each block of merged cells that spans rows, by its first row and then its column.
  private var merges: [Int: [Int: Int]] = [:]
  /// The blocks that reach into the current row, by column.
  private var openMerges: [Int: (lastRow: Int, cell: Cell)] = [:]

  init(workbook: Workbook, member: String) {
    self.workbook = workbook
    self.member = member
  }

  /// Only the first cell of a merged block holds its value, and the blocks are listed after all the rows.
  func findMergedCells() throws {
    // Looking for the word takes a fraction of the time of parsing the XML.
    var (tail, hasMerges): ([UInt8], Bool) = ([], false)
    _ = try workbook.zip.read(member) { piece in
      tail.removeFirst(max(0, tail.count - 8))
      tail += piece
      hasMerges = hasMerges || tail.withUnsafeBytes { $0.contains(word: "mergeCell") }
    }
    guard hasMerges else { return }
    try XMLStream { [unowned self] element in
      guard element.name == "mergeCell", let (first, last) = element["ref"]?.halves(around: ":"),
        let top = Self.row(of: first), let bottom = Self.row(of: last), let column = Self.column(of: first),
        bottom > top
      else { return }
      merges[top, default: [:]][column] = bottom
    }.read(member, in: workbook.zip)
  }

  func read(_ body: (Record) throws -> Void) throws {
    (place, openMerges) = ((0, -1), [:])
    text.take { _ in }
    try withoutActuallyEscaping(body) { body in
      let end = { [self] (name: XMLStream.Name) in
        text.leave(name)
        if name == "c" { text.take(addCell) }
        guard name == "row" else { return }
        if !merges.isEmpty { fillMergedCells() }
        if record.cellCount > 0 { try body(record) }
      }
      _ = try XMLStream(start: start, end: end, text: text.append).read(member, in: workbook.zip)
    }
  }

  /// Empty rows and cells are left out, so each names its place, as in AB12. If it does not, it follows the last.
  private func start(_ element: XMLStream.Element) {
    text.enter(element.name)
    switch element.name {
    case "c":
      place.column = element["r"].flatMap(Self.column) ?? place.column + 1
      type = element["t"] ?? "n"
      let style = element["s"].flatMap { Int($0) } ?? 0
      format = workbook.formats.indices.contains(style) ? workbook.formats[style] : .plain
      isFormula = false
    case "f":
      isFormula = true
    case "row":
      place = (element["r"].flatMap(Self.row) ?? place.row + 1, -1)
      record.clear()
      record.isHidden = element.isSet("hidden")
    case "col" where element.isSet("hidden"):
      let bounds = [element["min"], element["max"]].map {
        ($0.flatMap { Int($0) } ?? 1).clamped(to: 1...Record.columnLimit)
      }
      hiddenColumns.formUnion(stride(from: bounds[0] - 1, to: bounds[1], by: 1))
    default: break
    }
  }

  /// The types are those of ECMA-376 part 1, 18.18.11.
  private func addCell(_ value: UnsafeRawBufferPointer) {
    let stored = { String(decoding: value, as: UTF8.self).trimmed }
    let add = { [record, place] (text: String, kind: Cell.Kind) in
      record.add(Cell(text, kind: kind), column: place.column)
    }
    switch type {
    case "s" where !value.isEmpty:
      if !workbook.addString(at: Int(stored()) ?? -1, to: record, column: place.column) { add("#REF!", .error) }
    case "b": add(stored() == "1" ? "true" : "false", .text)
    case "e": add(stored(), .error)
    // A script saves a formula with no result, or with 0 and a request to calculate everything on opening.
    case "n" where isFormula && (value.isEmpty || workbook.needsCalculating && stored() == "0"): add("=", .uncalculated)
    case "n":
      add(format.text(of: stored(), countsFrom1904: workbook.countsFrom1904), format == .date ? .text : .number)
    default: record.add(value, column: place.column)
    }
  }

  private func fillMergedCells() {
    let isEmpty = record.cellCount == 0
    openMerges = openMerges.filter { $0.value.lastRow >= place.row }
    for (column, merge) in openMerges where !isEmpty { record.add(merge.cell, column: column) }
    for (column, lastRow) in merges[place.row] ?? [:] { openMerges[column] = (lastRow, record[column]) }
  }

  private static func row(of reference: String) -> Int? { Int32(reference.drop { !$0.isNumber }).map(Int.init) }

  private static func column(of reference: String) -> Int? {
    let letters = reference.utf8.prefix { !$0.isDigit }.prefix(3)
    return letters.isEmpty ? nil : max(0, letters.reduce(0) { $0 * 26 + Int($1 & 31) } - 1)
  }
}
