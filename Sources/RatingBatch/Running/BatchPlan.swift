import RatingImport
import RatingLayout
import RatingOptions
import RatingSystem

/// The files that a run would write: for each entry of its table, a name and one file for each rendition.
struct BatchPlan: Sendable {
  let rows: RowPlan
  let kind: Kind
  let renditions: [Rendition]
  /// By entry index. The entries of other shards are named too, so that all shards agree on the names.
  let names: [String]
  /// The indices of the entries that this run draws.
  let entryIndices: StrideTo<Int>
  let entryCount: Int
  let shardCount: Int
  let runFiles: RunFileNames
  /// The files that the table's cells name, such as photographs.
  let pathsInCells: Set<String>
  /// For the summary: how many names were numbered or sanitised.
  let notes: [String]

  init(_ batch: Batch, tables: TableSet) throws {
    rows = try RowPlan(batch, tables: tables)
    kind = batch.options.kind
    renditions = Rendition.all(in: batch.output)
    var fileNames = FileNames(table: rows.table)
    names = (0..<rows.table.count).map { fileNames.next($0) }
    let shard = batch.options.shard ?? (number: 1, count: 1)
    shardCount = shard.count
    entryIndices = stride(from: shard.number - 1, to: names.count, by: shard.count)
    entryCount = entryIndices.underestimatedCount
    runFiles = batch.runFiles
    let namesInCells = rows.pathsInCells()
    // Once some hosts are allowed, a picture on another fails only its row.
    if batch.assets.fetcher.hosts.isEmpty { try batch.assets.fetcher.checkHosts(of: namesInCells) }
    pathsInCells = Set(namesInCells.lazy.filter { !WebOrigin.startsURL($0) }.map(batch.assets.resolvePath))
    notes = [
      fileNames.repeatCount > 0 ? "numbered \(counted(fileNames.repeatCount, "repeated name")), as with -2" : nil,
      fileNames.changedCount > 0 ? "changed \(counted(fileNames.changedCount, "name")) that a file cannot have" : nil,
    ].compactMap { $0 }
  }

  func listFiles(ofEntry index: Int) -> [String] { renditions.map { names[index] + $0.suffix } }

  /// What the directory will record about the files of the entry at `index`.
  func makeRecord(ofEntry index: Int) -> FileRecord {
    FileRecord(kind: kind, review: rows.table.reviewIdentity(at: index))
  }

  /// The run files of the shard that draws the entry at `index`.
  func runFiles(ofEntry index: Int) -> RunFileNames {
    shardCount == 1 ? runFiles : RunFileNames(shardNumber: index % shardCount + 1)
  }
}
