import RatingLayout
import RatingOptions
import TabularIO

struct Column: Sendable {
  let index: Int
  let header: String
  let foldedHeader: String
  let name: Header
  let isHidden: Bool
  /// How an option names it: `{rating}`, or by its position, as `{#3}`, if its header would not find it.
  let placeholder: String
  /// One of its first cells, for messages. It is redacted.
  let sample: String
  /// Whether its first cells are numbers from 0 to 10, which makes it a suggestion for the value.
  let holdsSmallNumbers: Bool

  /// How `where`, `public` and `ignore-column` name it.
  var optionName: String {
    placeholder == "{\(header)}" && !header.contains(where: "=<>!~".contains) ? header : placeholder
  }
}

/// A table's header.
struct Columns: Sendable {
  /// The table's own columns. Only these are matched by a preset or an alias.
  let all: [Column]
  /// The columns of a catalogue, which follow the table's own.
  let joined: [Column]
  /// The one of those that has the product's title.
  let joinedTitle: Column?
  let nesting: RecordNesting

  init(of source: any RecordSource, sampleRows: [Row]) {
    let headers = source.headers
    let hidden = source.hiddenColumns
    let join = source as? JoinedRecords
    let ownCount = join?.ownColumnCount ?? headers.count
    let counts = Dictionary(headers.map { ($0, 1) }, uniquingKeysWith: +)
    let names = headers.map { Header($0) }
    let recordPath = Self.findRecordPath(of: names.prefix(ownCount).filter(\.mayBeValue))
    var samples: [Int: [String]] = [:]
    for (index, cell) in sampleRows.prefix(100).flatMap(\.cells) where !WrittenScore.isUnrated(cell.text) {
      samples[index, default: []].append(cell.text)
    }
    let columns: [Column] = headers.enumerated().map { index, header in
      let isOwn = counts[header] == 1 && !header.isEmpty && !header.contains { "{}".contains($0) || $0.isNewline }
      let cells = samples[index] ?? []
      let isSmallNumber = { (text: String) in
        WrittenScore(text).map { (0...($0.scale ?? 10)).contains($0.score().value) } ?? false
      }
      // The sample is the first cell in the alphabet, so that shuffled rows give the same message.
      return Column(
        index: index, header: header, foldedHeader: header.foldedKey,
        name: recordPath.isEmpty ? names[index] : Header(header, recordPath: recordPath),
        isHidden: hidden.contains(index), placeholder: isOwn ? "{\(header)}" : "{#\(index + 1)}",
        sample: Redaction.removeContacts(from: String((cells.min() ?? "").prefix(200)), includingPhones: false),
        holdsSmallNumbers: !cells.isEmpty && cells.allSatisfy(isSmallNumber))
    }
    all = Array(columns.prefix(ownCount))
    joined = Array(columns.dropFirst(ownCount))
    joinedTitle = join?.titleColumnIndex.map { columns[$0] }
    nesting = source.nesting
  }

  /// The keys, without any meaning of their own, under which all the `values` lie, such as the `about` of `about.rating`.
  private static func findRecordPath(of values: [Header]) -> [String] {
    let path = values.first?.parents.prefix { Header($0).tokens.isEmpty } ?? []
    return Array(
      path.indices.prefix { index in values.allSatisfy { $0.parents.starts(with: path[...index]) } }.map { path[$0] })
  }

  /// For a message.
  var list: String {
    let names = (all + joined).map(\.header).filter { !$0.isEmpty }
    let shown = names.prefix(40).map(\.quoted) + (names.count > 40 ? ["more"] : [])
    return "The columns are \(shown.listed(with: "and"))."
  }

  /// The column that an option names: exactly, by its place, in another spelling, or by the last keys of its path.
  func column(named name: String) throws -> Column? {
    let folded = name.foldedKey
    let tests: [(Column) -> Bool] = [
      { $0.header == name }, { "#\($0.index + 1)" == name }, { $0.foldedHeader == folded },
      { $0.foldedHeader.hasSuffix("." + folded) },
    ]
    let matches = tests.lazy.flatMap { test in [all.filter(test), joined.filter(test)] }.first { !$0.isEmpty } ?? []
    let depth = matches.map(\.name.parents.count).min()
    let nearest = matches.filter { $0.name.parents.count == depth }
    guard nearest.count <= 1 else {
      throw RatingsmithError(
        "\(nearest.count) columns are called \(name.quoted)",
        hint: "Rename one, or name it by its place, as {#\(nearest[0].index + 1)}.")
    }
    return nearest.first
  }

  /// The same, for an option that takes a name with or without braces.
  func requiredColumn(named name: String) throws -> Column {
    let name = name.hasPrefix("{") && name.hasSuffix("}") ? name.dropFirst().dropLast().trimmed : name
    guard let column = try column(named: name) else { throw noSuchColumn(name) }
    return column
  }

  func noSuchColumn(_ name: String, as spelling: (String) -> String = { $0 }) -> RatingsmithError {
    let suggestion = (all + joined).prefix(1_000).map(\.header).closest(to: name).map {
      "Did you mean \(spelling($0))? "
    }
    return RatingsmithError("there is no column \(name.quoted)", hint: (suggestion ?? "") + list)
  }

  /// The template that an option gives. Nil if it is not given, or is empty to say that there is no such column.
  func template(_ text: String?, option: String) throws -> Template? {
    guard let text, !text.isEmpty else { return nil }
    return try locating(option: option) { try Template(text, in: self) }
  }

  /// The same, for an option that makes no sense without a column.
  func columnTemplate(_ text: String?, option: String) throws -> Template? {
    guard let template = try template(text, option: option) else { return nil }
    guard !template.columns.isEmpty else {
      throw RatingsmithError(
        "\(template.text.quoted) names no column", hint: "Write it like '{\(template.text)}'.", option: option)
    }
    return template
  }
}
