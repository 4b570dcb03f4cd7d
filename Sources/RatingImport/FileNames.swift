import RatingLayout
import RatingSystem

/// Gives each row a name that is safe as a file name on any system, and unique even where case does not count.
package struct FileNames {
  /// The rows so far that were given a number because another has their name, and those whose name had to be changed.
  package private(set) var repeatCount = 0
  package private(set) var changedCount = 0
  private let table: RatingTable
  /// By a name's hash: how many rows have asked for it so far. Every name that a cell spells out is entered at the
  /// start, so that the "a-2" made for a second "a" never takes the file of a row that is really called "a-2".
  private var requests: [UInt64: UInt32] = [:]

  package init(table: RatingTable) {
    self.table = table
    guard table.hasNames else { return }
    requests.reserveCapacity(table.count)
    for index in 0..<table.count { requests[Self.hash(makePath(at: index))] = 0 }
    requests[Self.hash("ratingsmith-preview")] = 1
  }

  /// Call it once for every entry of the table, in order.
  package mutating func next(_ index: Int) -> String {
    let (row, written) = table.name(at: index)
    guard table.hasNames else { return written }
    let cell = table.splitName(at: index).map(Self.makePath) ?? Self.safe(written)
    let base = cell.isEmpty ? "row-\(row)" : cell
    let key = Self.hash(base)
    var number = requests[key].map { cell.isEmpty ? max($0, 1) : $0 } ?? 0
    var name = base
    repeat {
      number += 1
      if number > 1 { name = "\(base)-\(number)" }
    } while number > 1 && requests[Self.hash(name)] != nil
    // A row-N is never asked for again, and a literal one may still come.
    if !cell.isEmpty { requests[key] = number }
    if number > 1 && cell.isEmpty || base == "row" { requests[Self.hash(name)] = 1 }
    if number > 1 { repeatCount += 1 }
    if base != written { changedCount += 1 }
    return name
  }

  private func makePath(at index: Int) -> String {
    table.splitName(at: index).map(Self.makePath) ?? Self.safe(table.name(at: index).text)
  }

  /// Joins safe names into a relative path. An empty directory name is skipped, and an empty file name gives no path.
  static func makePath(of segments: [String]) -> String {
    let names = segments.map(safe)
    return names.last?.isEmpty == false ? names.filter { !$0.isEmpty }.joined(separator: "/") : ""
  }

  private static func hash(_ name: String) -> UInt64 { ContentHash(TextDecoding.caseFolded(name)).value }

  /// Leaves room, within 255 bytes, for a number, a scale and an extension.
  package static func safe(_ text: String) -> String {
    let isPlain = text.allBytes { $0.isLetterOrDigit || $0 == 0x5F || $0 == 0x2D }
    var name = text
    if !isPlain || text.utf8.count > 200 || text.utf8.first == 0x2D {
      var (scalars, length) = (String.UnicodeScalarView(), 0)
      for scalar in text.unicodeScalars where !scalar.properties.isBidiControl {
        length += scalar.utf8.count
        guard length <= 200 else { break }
        let isBanned = scalar.properties.generalCategory == .control || "/\\:*?\"<>|".unicodeScalars.contains(scalar)
        // A leading dot hides a file, and a leading dash looks like an option.
        if !scalars.isEmpty || !isBanned && !".- ".unicodeScalars.contains(scalar) {
          scalars.append(isBanned ? "-" : scalar)
        }
      }
      while scalars.last == "." || scalars.last == " " { scalars.removeLast() }
      name = String(scalars)
      // These endings are those of another row's files.
      let afterAt = name.split(separator: "@", omittingEmptySubsequences: false).dropFirst().last?.lowercased() ?? ""
      if afterAt.hasSuffix("x") && Double(afterAt.dropLast()) != nil || name.lowercased().hasSuffix(".cairo") {
        name += "_"
      }
    }
    let stem = name.utf8.prefix { $0 != 0x2E }
    return stem.count <= 5 && windowsDevices.contains(Substring(stem).trimmed.lowercased()) ? "_" + name : name
  }

  private static let windowsDevices = Set(["con", "prn", "aux", "nul"] + (0...9).flatMap { ["com\($0)", "lpt\($0)"] })
}
