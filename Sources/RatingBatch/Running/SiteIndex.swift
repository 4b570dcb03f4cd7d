import RatingImport
import RatingLayout
import RatingSystem
import Ratingsmith

/// The ratings by name, as one JSON object for a site generator. It appears whole, once the run is done.
final class SiteIndex {
  private let file: PendingFile
  private let table: RatingTable
  /// The first row of each name as the table writes it. A template looks a product up by that, so it beats a file's name.
  private var firstRows: [String: Int] = [:]
  private var writer = JSONWriter()

  init(path: String, table: RatingTable) throws {
    file = try locating(option: "index") { try PendingFile(path: path) }
    self.table = table
    for (row, text) in (0..<table.count).reversed().map(table.name(at:)) { firstRows[text] = row }
    writer.beginObject()
  }

  func append(_ rows: [DrawnRow]) throws {
    for row in rows {
      guard let markup = row.markup else { continue }
      let cellName = table.name(at: row.entryIndex).text
      let cellKeys = firstRows[cellName] == row.entry.row && !cellName.isEmpty ? [cellName] : []
      for key in (firstRows[row.name] == nil ? [row.name] : []) + cellKeys {
        writer.beginLine()
        writer.write(escapedKey: key)
        writer.beginObject()
        writer.write(key: "url", string: markup.url)
        writer.write(title: row.entry.title ?? cellName, labelOf: row.picture)
        writer.write(ratingOf: row, alt: markup.anonymousAlt)
        writer.write(key: "embed", string: markup.anonymousEmbed)
        writer.write(key: "schema", string: markup.anonymousSchema)
        writer.endObject()
      }
    }
    try flush()
  }

  func finish() throws {
    writer.endLine()
    writer.endObject()
    writer.endLine()
    try flush()
    try file.commit()
  }

  /// Rewrites the index at `path`, if there is a valid one, without the entries that show any of `files`.
  static func removeEntries(of files: Set<String>, fromIndexAt path: String) throws {
    guard Files.isFile(path), case .object(let members)? = try? JSONValue(parsing: InputFile(path: path)) else {
      return
    }
    let encodedNames = Set(files.map(Embed.url(of:)))
    let kept = members.filter { member in
      // Any base URL may stand before the file's path.
      let url = member.value["url"]?.string ?? ""
      let starts = [url.startIndex] + url.indices.filter { "/:=".contains(url[$0]) }.map(url.index(after:))
      return !starts.contains { encodedNames.contains(String(url[$0...])) }
    }
    if kept.count < members.count { try Files.write(JSONValue.object(kept).serialize(lineDepth: 1), to: path) }
  }

  private func flush() throws {
    try file.append(writer.buffer.contents)
    writer.buffer.truncate()
  }
}
