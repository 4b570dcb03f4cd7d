import RatingLayout
import RatingOptions
import TabularIO

/// What the user has said about a table. Whatever is nil is left to the preset and the aliases.
package struct ImportOptions: Equatable, Sendable {
  enum Grouping: Equatable {
    case never, total
    case by(String)
  }

  enum Markup: String, CaseIterable {
    case decode, keep
  }

  var file = ReadOptions()
  /// A preset's name, or "none".
  var preset: String?
  /// The template of each role. An empty one says that no column has the role.
  var roles: [Role: String] = [:]
  var grouping: Grouping?
  /// The template that names a row's product.
  var product: String?
  var rows: RowType?
  var levels: String?

  /// The templates that `status` names.
  var statuses: [String] = []
  /// False after an empty `status`.
  var detectsStatus = true
  var publicValues: [Condition] = []
  var ignoredColumns: [String] = []

  var allowedScales: Set<Double>?
  var isInWords: Bool?
  var zero: Notation.Zero?
  var decimalMark: DecimalMark?
  var dateOrder: WrittenDate.Order?
  var levelUnit: Notation.LevelUnit?
  var markup: Markup?

  var conditions: [Condition] = []
  var requirements: [Condition] = []
  var orderings: [Ordering] = []
  var limit: Int?
  var limitPerProduct: Int?

  /// The location of a catalogue.
  package var join: String?
  var joinSheet: String?
  var joinColumns: JoinColumns?
  /// What a comparison calls each input, in their order.
  var entryNames: [String] = []

  /// The keys that choose among the finished entries.
  package static let selectionKeys = ["having", "sort", "limit", "limit-per-product"]

  package init() {}

  package static let table = OptionTable<ImportOptions>([
    "Table": common + combining, "Table schema": schema + notation + location,
  ])

  private static var common: [Option<ImportOptions>] {
    [
      .text("name", "TEMPLATE", "Each image's name, such as '{sku}' (an id or title column, or the row number).") {
        $0.roles[.name] = $1
      },
      .text("group-by", "TEMPLATE", "Average the rows of each product, such as '{handle}' (for a table of reviews).") {
        $0.grouping = .by($1)
      },
      .flag("no-group-by", "Draw every row, even of a table of reviews.") { $0.grouping = $1 ? .never : nil },
      .flag("total", "Average the whole table into one rating, named total.") {
        $0.grouping = $1 ? .total : $0.grouping == .total ? nil : $0.grouping
      },
      .parsed(
        "where", .text("TEST"),
        "Keep only rows like 'state=ok|live', 'state!=spam', 'reviews>=10', 'date>=-30d' or 'body~coffee'. May be repeated.",
        parse: Condition.init
      ) { $0.conditions.append($1) },
      .parsed(
        "having", .text("TEST"), "Keep only finished ratings like 'count>=10' or 'value>4'. May be repeated.",
        parse: parseRequirement
      ) { $0.requirements.append($1) },
      .parsed(
        "sort", .text("ORDER"), "Order by value, count or a column, such as 'value desc'. May be repeated.",
        parse: Ordering.init
      ) { $0.orderings.append($1) },
      .whole("limit", in: 1...Int(Int32.max), "Keep the first so many, after --having and --sort.") { $0.limit = $1 },
      .whole("limit-per-product", in: 1...Int(Int32.max), "Keep the first so many reviews of each product.") {
        $0.limitPerProduct = $1
      },
      .choice("markup", Markup.self, "Whether HTML such as &amp; and <br> in a drawn cell is read (decode).") {
        $0.markup = $1
      },
      .text("sheet", "NAME", "A workbook's sheet, a zip's member, or the path of a list in JSON, YAML or XML.") {
        $0.file.sheet = $1
      },
      .text("encoding", "NAME", "The table's encoding, if it is not UTF-8 and has no byte-order mark.") {
        $0.file.encoding = $1
      },
    ]
  }

  private static var combining: [Option<ImportOptions>] {
    [
      .text("join", "FILE", "A catalogue whose columns are added to each product.") { $0.join = $1 },
      .parsed(
        "join-on", .text("COLUMNS"), "The table's key and the catalogue's, as in '{sku}={SKU}' (the product columns).",
        parse: JoinColumns.init
      ) { $0.joinColumns = $1 },
      .text("join-sheet", "NAME", "The catalogue's sheet, member or list.") { $0.joinSheet = $1 },
      .text("entry-name", "TEXT", "An input's name in a comparison of totals. Repeat it for each input.") {
        $0.entryNames.append($1)
      },
    ]
  }

  private static var schema: [Option<ImportOptions>] {
    [
      .parsed(
        "preset", .text("NAME"), "The vendor's export that the table is, or none (by its headers).", parse: parsePreset
      ) {
        $0.preset = $1
      },
      .choice("rows", RowType.self, "What one row is.") { $0.rows = $1 },
      .text(
        Role.title.option, "TEMPLATE", "What the product is called in the manifest and the index, or '' for nothing."
      ) {
        $0.roles[.title] = $1
      },
      .text("product", "TEMPLATE", "What names each row's product (found by its header).") { $0.product = $1 },
      .flag("no-count", "The table has no column of counts.") { $0.roles[.count] = $1 ? "" : nil },
      .text(
        "status", "TEMPLATE", "A column that says whether a review is public, or '' to ignore all. May be repeated."
      ) {
        if $1.isEmpty { $0.detectsStatus = false } else { $0.statuses.append($1) }
      },
      .parsed(
        "public", .text("COLUMN=VALUES"),
        "The public values of a status column, as in 'state=ok|live'. May be repeated.",
        parse: parsePublicValues
      ) { $0.publicValues.append($1) },
      .text("ignore-column", "COLUMN", "A column that is no status and has no other role. May be repeated.") {
        if !$0.ignoredColumns.contains($1) { $0.ignoredColumns.append($1) }
      },
      .text("review-id", "TEMPLATE", "What tells a review from its copies, or '' to count every row.") {
        $0.roles[.reviewID] = $1
      },
      .text("extra-rows", "TEMPLATE", "Drop the rows that only repeat this id and have no value.") {
        $0.roles[.extraRowsID] = $1
      },
      .text("levels", "LIST", "The columns that count each level, such as '1:{poor},2:{fair},3:{good}'.") {
        $0.levels = $1
      },
    ]
  }

  private static var notation: [Option<ImportOptions>] {
    [
      .choice("level-unit", Notation.LevelUnit.self, "What those columns hold.") { $0.levelUnit = $1 },
      .text("out-of", "TEMPLATE", "The scale that bare values are written on, as a number or a column (max).") {
        $0.roles[.scale] = $1
      },
      .parsed(
        "allow-scales", .text("LIST"), "Unusual scales that values may name, such as 4,6 for 3/4 and 5/6.",
        parse: parseScales
      ) { $0.allowedScales = Set($1) },
      .flag("in-words", "Each value is the rating among its cell's words, as in '5 - Very good'.") {
        $0.isInWords = $1
      },
      .choice("zero", Notation.Zero.self, "What a value of 0 is. Counted is a rating unless its count is 0.") {
        $0.zero = $1
      },
      .choice("decimal-mark", DecimalMark.self, "For numbers like 1,500 (as their column shows).") {
        $0.decimalMark = $1
      },
      .choice("date-order", WrittenDate.Order.self, "For dates like 03/04/2026 (as their column shows).") {
        $0.dateOrder = $1
      },
    ]
  }

  private static var location: [Option<ImportOptions>] {
    [
      .flag("no-header", "The table has no header row. Its columns are {1}, {2} and so on.") {
        $0.file.headerRow = $1 ? 0 : nil
      },
      .whole("header-row", in: 1...200, "Which row is the header, counting those that are not empty.") {
        $0.file.headerRow = $1
      },
      Option("separator", .text("CHARACTER"), "What stands between the cells of a CSV file, or tab.") {
        options, text, _ in
        guard text == "tab" || text.utf8.count == 1 else {
          throw RatingsmithError("\(text.quoted) is not one character, or tab")
        }
        options.file.separator = text == "tab" ? UInt8(ascii: "\t") : text.utf8.first
      },
    ]
  }

  private static func parseScales(_ text: String) throws -> [Double] {
    try text.split(separator: ",").map { try OptionValue.number($0.trimmed) }
  }

  private static func parseRequirement(_ text: String) throws -> Condition {
    let condition = try Condition(text)
    guard ["value", "count"].contains(condition.column.lowercased()) else {
      throw RatingsmithError(
        "\(condition.column.quoted) is neither value nor count",
        hint: "To choose rows by a column, use \(option: "where").")
    }
    return condition
  }

  private static func parsePublicValues(_ text: String) throws -> Condition {
    guard let condition = try? Condition(text), condition.isEquality else {
      throw RatingsmithError("expected \"COLUMN=VALUE|VALUE\", got \(text.quoted)")
    }
    return condition
  }

  private static func parsePreset(_ text: String) throws -> String {
    let names = Preset.all.map(\.name) + ["none"]
    guard let name = names.first(where: { $0.foldedKey == text.foldedKey }) else {
      throw RatingsmithError(
        "\(text.quoted) is not a preset",
        hint: names.closest(to: text).map { "Did you mean \($0)?" } ?? "Use \(names.sorted().listed()).")
    }
    return name
  }
}

extension ReadOptions {
  /// As options of a command.
  var settings: [Setting] {
    let separatorName = separator.map { $0 == UInt8(ascii: "\t") ? "tab" : String(Unicode.Scalar($0)) }
    let options: KeyValuePairs<String, String?> = [
      "sheet": sheet, "separator": separatorName, "no-header": headerRow == 0 ? "true" : nil,
      "header-row": headerRow.flatMap { $0 == 0 ? nil : String($0) }, "encoding": encoding,
    ]
    return options.compactMap { key, value in value.map { Setting(key, $0) } }
  }
}

extension [Setting] {
  /// As a shell takes them. A flag that is on stands alone.
  package var asFlags: String {
    Hint("\(options: map { ($0.key, $0.value == "true" ? nil : $0.value) })").text(for: .commandLine(command: nil))
  }
}
