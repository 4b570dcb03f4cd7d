/// The names of the files that describe the runs of one shard in an output directory.
struct RunFileNames: Hashable {
  private static let manifestPrefix = "ratingsmith-manifest"
  private static let journalPrefix = ".ratingsmith-journal"

  /// 0 for a run without `shard`.
  let shardNumber: Int

  init(shardNumber: Int) { self.shardNumber = shardNumber }

  /// Nil unless `fileName` is the name of a manifest or a journal.
  init?(recordFile fileName: String) {
    guard fileName.hasPrefix(Self.manifestPrefix) || fileName.hasPrefix(Self.journalPrefix) else { return nil }
    shardNumber = Int(fileName.filter(\.isNumber)) ?? 0
    guard fileName == manifest || fileName == journal else { return nil }
  }

  var manifest: String { "\(Self.manifestPrefix)\(suffix).json" }
  var journal: String { "\(Self.journalPrefix)\(suffix).tsv" }
  var preview: String { "ratingsmith-preview\(suffix).html" }

  private var suffix: String { shardNumber == 0 ? "" : "-\(shardNumber)" }
}
