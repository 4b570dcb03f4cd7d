import RatingBase
import RatingSystem

/// An xlsx file: its sheets, and the strings and number formats that they share. Section numbers are ECMA-376 part 1's.
final class Workbook {
  private struct Sheet {
    let name: String
    let member: String
    let isHidden: Bool
  }

  let zip: ZipArchive
  /// By a cell's style number.
  private(set) var formats: [CellFormat] = []
  /// Whether dates count from 1904, as early Macs did (18.17.4).
  private(set) var countsFrom1904 = false
  /// Set by programs that write formulas but cannot calculate them (18.2.2).
  private(set) var needsCalculating = false
  private var sheets: [Sheet] = []
  private var strings = ByteBuffer()
  private var stringEnds = [0]

  init(_ file: InputFile) throws {
    zip = try ZipArchive(file)
    let main = try relationships(of: "")["officeDocument"] ?? "xl/workbook.xml"
    let members = try relationships(of: main)
    let readElement = { [unowned self] (element: XMLStream.Element) in
      if element.name == "workbookPr", element.isSet("date1904") { countsFrom1904 = true }
      if element.name == "calcPr" { needsCalculating = element.isSet("fullCalcOnLoad") }
      guard element.name == "sheet", let member = members[element["id"] ?? ""] else { return }
      let name = WorkbookText.unescaped(element["name"] ?? "")
      sheets.append(Sheet(name: name, member: member, isHidden: (element["state"] ?? "visible") != "visible"))
    }
    if main.fileExtension == "xml" { try XMLStream(start: readElement).read(main, in: zip) }
    guard !sheets.isEmpty else {
      throw RatingsmithError("the zip file is not an xlsx workbook", hint: "Save the table as .xlsx or CSV.")
    }
    try readStrings(members["sharedStrings"] ?? "xl/sharedStrings.xml")
    try readFormats(members["styles"] ?? "xl/styles.xml")
  }

  /// The named sheet, or else the visible one that has ratings.
  func sheet(named wanted: String?, finder: HeaderFinder) throws -> OpenTable {
    var shown = sheets.filter { !$0.isHidden }
    if let wanted {
      let numbered = Int(wanted).flatMap { (1...sheets.count).contains($0) ? sheets[$0 - 1] : nil }
      guard let sheet = sheets.first(where: { $0.name.foldedKey == wanted.foldedKey }) ?? numbered else {
        throw RatingsmithError(
          "there is no sheet \(wanted.quoted)", hint: "Use \(sheets.map(\.name.quoted).listed()).", option: "sheet")
      }
      shown = [sheet]
    }
    let all = try shown.map { try candidate($0, finder: finder) }
    let rated = Choice(all.filter { $0.evidence[0].strength > 0 })
    let winner = try rated.winner(noun: "sheet")
    guard let sheet = winner ?? Choice(all).firstLeader else { throw RatingsmithError("there are no rows") }

    let reader = SheetReader(workbook: self, member: sheet.member)
    try reader.findMergedCells()
    let grid = try Grid(reader, finder: finder)
    grid.hiddenColumns = reader.hiddenColumns
    let note: Hint =
      "rows from the sheet \(sheet.name.quoted), one of \(sheets.count.grouped)\(rated.remark(option: "sheet"))"
    let isOneOfMany = sheets.count > 1
    return OpenTable(
      source: grid, notes: isOneOfMany ? [note] : [],
      options: ReadOptions(sheet: isOneOfMany ? sheet.name : nil, headerRow: grid.headerRow))
  }

  private func candidate(_ sheet: Sheet, finder: HeaderFinder) throws -> Candidate<Sheet> {
    let rows = try SheetReader(workbook: self, member: sheet.member).firstRows(250)
    let header = finder.likelyHeader(in: rows)
    let names = header.map { rows[$0].cells.map(\.cell.text) } ?? []
    let isPivot =
      try names.contains { finder.classifier.classify(key: $0).contains(.pivotHeader) }
      || relationships(of: sheet.member)["pivotTable"] != nil
    return Candidate(
      subject: sheet, name: sheet.name,
      evidence: [
        Clue("holds ratings", header.map { $0 + 1 < rows.count } ?? false),
        Clue("is not a pivot table", !isPivot),
        Clue("says that they are ratings", names.contains { finder.classifier.match(header: $0) { [] } == .strong }),
        Clue("is the longest", strength: header == nil ? rows.count : 0),
      ])
  }

  /// Adds a shared string to a record. False if there is no such string.
  func addString(at index: Int, to record: Record, column: Int) -> Bool {
    guard index >= 0, index < stringEnds.count - 1 else { return false }
    let bytes = strings.contents[stringEnds[index]..<stringEnds[index + 1]]
    record.add(UnsafeRawBufferPointer(rebasing: bytes), column: column)
    return true
  }

  /// The members that a part refers to, both by the reference's id and by the last word of its type.
  private func relationships(of part: String) throws -> [String: String] {
    let folder = part.split(separator: "/").dropLast()
    var members: [String: String] = [:]
    try XMLStream { element in
      guard let id = element["Id"], let target = element["Target"] else { return }
      let steps = (target.hasPrefix("/") ? [] : folder) + target.split(separator: "/")
      let member = steps.reduce(into: [Substring]()) { path, step in
        if step == ".." { _ = path.popLast() } else if step != "." { path.append(step) }
      }.joined(separator: "/")
      members[id] = member
      members[element["Type"].map { Files.split($0).name } ?? ""] = member
    }.read((folder + ["_rels", "\(Files.split(part).name).rels"]).joined(separator: "/"), in: zip)
    return members
  }

  private func readStrings(_ member: String) throws {
    let text = WorkbookText()
    try XMLStream(
      start: { text.enter($0.name) },
      end: { [unowned self] name in
        text.leave(name)
        guard name == "si" else { return }
        text.take { strings.append(bytes: $0) }
        stringEnds.append(strings.count)
      },
      text: text.append
    ).read(member, in: zip)
  }

  private func readFormats(_ member: String) throws {
    var codes: [String: String] = [:]
    // Conditional formats have numFmt elements too, and named styles have xf elements.
    var (isInCodes, isInCellFormats) = (false, false)
    try XMLStream(
      start: { [unowned self] element in
        let id = element["numFmtId"] ?? "0"
        switch element.name {
        case "numFmts": isInCodes = true
        case "cellXfs": isInCellFormats = true
        case "numFmt" where isInCodes: codes[id] = element["formatCode"]
        case "xf" where isInCellFormats: formats.append(CellFormat(id: Int(id) ?? 0, code: codes[id]))
        default: break
        }
      },
      end: { if $0 == "numFmts" || $0 == "cellXfs" { (isInCodes, isInCellFormats) = (false, false) } }
    ).read(member, in: zip)
  }
}
