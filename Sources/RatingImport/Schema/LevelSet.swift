import RatingLayout
import RatingOptions

/// The columns that count a product's reviews at each level, such as `ratings_1` to `ratings_5`, `five_star` or
/// `histogram.5`.
struct LevelSet: Sendable {
  /// By level.
  let columns: [Int: Column]
  /// Whether the headers say that the cells are percentages.
  var saysPercent = false
  /// Whether the headers say that the cells count something. `rating_1` could as well be the first judge's mark.
  var saysTally = true

  /// Levels that are named by a verdict, lowest first.
  private static let verdicts = ["terrible", "poor", "average", "verygood", "excellent"]
  private static let numberWords = "zero one two three four five six seven eight nine ten".split(separator: " ")

  /// The sets of columns whose headers differ only in one number.
  static func findNumbered(in columns: Columns) -> [LevelSet] {
    var numbered: [[String]: [Int: Column]] = [:]
    for column in columns.all {
      if let (level, rest) = level(in: column) { numbered[rest, default: [:]][level] = column }
    }
    return numbered.filter { $1.count > 1 }.compactMap { words, set in
      let tokens = Set(words.compactMap { HeaderTokens.tokensByWord[$0] })
      let saysTally = !tokens.isDisjoint(with: [.ratings, .star, .reviews, .votes, .count, .histogram])
      return saysTally || words == ["rating"]
        ? LevelSet(columns: set, saysPercent: tokens.contains(.percent), saysTally: saysTally) : nil
    }
  }

  /// The sets that have a column for every level from 1 up.
  static func findComplete(in columns: Columns) -> [LevelSet] {
    var sets = findNumbered(in: columns)
    let named = verdicts.compactMap { verdict in columns.all.first { $0.foldedHeader == verdict } }
    if named.count == verdicts.count {
      sets.append(LevelSet(columns: Dictionary(uniqueKeysWithValues: zip(1..., named))))
    }
    let complete = sets.filter { set in
      (3...Limits.levels).contains(set.top) && (1...set.top).allSatisfy(set.columns.keys.contains)
    }
    return Array(complete.sorted { $0.text < $1.text }.prefix(4))
  }

  /// The one number in a header, and the words around it.
  private static func level(in column: Column) -> (level: Int, rest: [String])? {
    // The column's usual words leave out numbers that could be a scale, so the header is split afresh.
    let words = Header.splitWords(
      column.header.prefix(120).replacing("★", with: " star ").replacing("%", with: " percent ") + "")
    let level = { (word: String) in Int(word) ?? numberWords.firstIndex(of: word[...]) }
    guard case let levels = words.compactMap(level), levels.count == 1 else { return nil }
    // "1 star" belongs with "2 stars".
    return (levels[0], words.filter { level($0) == nil }.map { HeaderTokens.tokensByWord[$0] == .star ? "star" : $0 })
  }

  var top: Int { columns.keys.max() ?? 0 }
  /// From the lowest level up.
  var ordered: [Column] { columns.sorted { $0.key < $1.key }.map(\.value) }
  /// As `levels` takes it.
  var text: String { columns.sorted { $0.key < $1.key }.map { "\($0):\($1.placeholder)" }.joined(separator: ",") }
  /// For the summary of a run.
  var name: String { "columns \(ordered.first?.header.quoted ?? "") to \(ordered.last?.header.quoted ?? "")" }

  /// The same columns as levels from 1, for a list whose places count from 0.
  func renumbered(highestFirst: Bool) -> LevelSet {
    let columns = Dictionary(uniqueKeysWithValues: zip(1..., highestFirst ? ordered.reversed() : ordered))
    return LevelSet(columns: columns, saysPercent: saysPercent)
  }

  /// The number in a cell of percentages. "<1%" is taken for the middle of what it could be.
  static func share(in text: String) -> Double? {
    let number = Double(plain: text.filter { $0 != "<" && $0 != "%" }.trimmed)
    return number.flatMap { (0...100).contains($0) ? (text.hasPrefix("<") ? $0 / 2 : $0) : nil }
  }
}

extension LevelSet {
  /// From text such as `1:{poor},2:{fair},3:{good}`.
  init(_ text: String, in columns: Columns) throws {
    let found = try locating(option: "levels") {
      try text.split(separator: "}").map { piece in
        guard let (number, name) = piece.drop(while: ",; ".contains).halves(around: ":"), let level = Int(number),
          (0...Limits.levels).contains(level), name.hasPrefix("{")
        else {
          throw RatingsmithError(
            "\(text.quoted) is not a list of levels", hint: "Write it like '1:{poor},2:{fair},3:{good}'.")
        }
        return (level, try columns.requiredColumn(named: name.dropFirst().trimmed))
      }
    }
    self.init(columns: Dictionary(found) { _, later in later })
  }
}
