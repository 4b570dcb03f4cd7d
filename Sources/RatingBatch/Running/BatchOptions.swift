import RatingLayout
import RatingOptions
import RatingSystem

/// The options of a batch that do not change its pictures.
package struct BatchOptions: Sendable {
  package var kind = Kind.rating
  var jobs = SystemThread.processorCount
  /// The size of the chunks in which tables are read, if not the default.
  var chunkByteCount: Int?
  var shard: (number: Int, count: Int)?
  package var isDryRun = false
  var writesPreview = false
  var prunes = false
  var isForced = false
  var overwrites = false
  var indexPath: String?

  package init() {}

  package static let table = OptionTable<BatchOptions>([
    "Batch": [
      .choice("kind", Kind.self, "What to draw for each row (rating).") { $0.kind = $1 },
      .flag("prune", "Delete the images that the directory's last manifest lists and this run does not write.") {
        $0.prunes = $1
      },
      .flag("force", "Prune even if over half of the names would go.") { $0.isForced = $1 },
      .flag("overwrite", "Replace files that have an image's name and that no manifest lists.") { $0.overwrites = $1 },
      .text("index", "FILE", "Also write the ratings by name as JSON, for a site generator's data directory.") {
        $0.indexPath = $1
      },
      .flag("preview", "Also write ratingsmith-preview.html, a contact sheet.") { $0.writesPreview = $1 },
      .flag("dry-run", "Check every row and write nothing.") { $0.isDryRun = $1 },
      .whole("jobs", in: 1...1_024, "The number of threads (one for each core).") { $0.jobs = $1 },
      .parsed(
        "shard", .text("I/N"), "Draw only the Ith of N shares of the rows, with the whole run's names.", parse: shard
      ) { $0.shard = $1 },

    ]
  ])

  private static func shard(_ text: String) throws -> (number: Int, count: Int) {
    guard let parts = text.halves(around: "/"), let number = Int32(parts.before), let count = Int32(parts.after),
      number >= 1, number <= count
    else { throw RatingsmithError("\(text.quoted) is not a shard", hint: "Write it like 2/8, counting from 1.") }
    return (Int(number), Int(count))
  }
}
