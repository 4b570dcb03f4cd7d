import RatingImport
import RatingLayout
import RatingOptions
import RatingSources
import RatingSystem

/// The options of `serve`.
package struct ServerOptions: Sendable {
  /// What an id that has no rating gets.
  package enum Missing: String, CaseIterable, Sendable {
    case notFound = "404"
    case unrated
  }

  package var host = "127.0.0.1"
  package var port = 8080
  package var dataPaths: [String] = []
  package var assetsPath: String?
  var themePath: String?
  var iconDirectory: String?
  /// The data's columns that a URL may name.
  package var columns: [String] = []
  package var missing = Missing.notFound
  package var logsAccess = false
  package var threads = SystemThread.processorCount
  package var cacheMegabytes = 64
  package var timeout = 15
  package var maximumConnections = 2_000
  var sources = SourceOptions()
  /// The seconds for which a source's rating, or a table from a URL, is kept.
  var refreshInterval = 3_600
  var sharesLiveImages = false
  /// Whether any data that can be read replaces the last good data.
  var isForced = false
  /// How to read the data file, as batch options.
  package var dataSettings: [Setting] = []

  package init() {}

  package static let table = OptionTable<ServerOptions>(
    ["Server": server, "Live ratings": live, "Data file": data])

  private static var server: [Option<ServerOptions>] {
    [
      .text("host", "ADDRESS", "The address to listen on (127.0.0.1).") { $0.host = $1 },
      .whole("port", in: 0...65_535, "The port to listen on (8080), or 0 for any free one.") { $0.port = $1 },
      .text("assets", "DIR", "A directory of icons, images, templates, fonts and themes that URLs may name.") {
        $0.assetsPath = $1
      },
      .text("icon-directory", "DIR", "Named icons that URLs may use, beside the built-in ones.") {
        $0.iconDirectory = $1
      },
      Option("theme", .asset(.theme), "The look of every image, under the URL's options.") { options, path, _ in
        options.themePath = path
      },
      .choice("missing", Missing.self, "What an id that the data or a source lacks gets (404).") { $0.missing = $1 },
      .flag("access-log", "Write a line for each request to standard output.") { $0.logsAccess = $1 },
      .whole("jobs", in: 1...256, "The number of threads (one for each core).") { $0.threads = $1 },
      .whole("cache", in: 0...100_000, "Megabytes of finished images to keep (64).") { $0.cacheMegabytes = $1 },
      .whole("timeout", in: 1...3_600, "Seconds after which a silent client is dropped (15).") { $0.timeout = $1 },
      .whole("max-connections", in: 1...100_000, "The most clients at once (2000).") { $0.maximumConnections = $1 },
    ]
  }

  private static var live: [Option<ServerOptions>] {
    SourceOptions.table.descriptions.map { option in
      Option(option.key, option.syntax, option.help) { options, text, assets in
        _ = try SourceOptions.table.apply([Setting(option.key, text)], to: &options.sources, assets: assets)
      }
    } + [
      .whole("refresh", in: 1...31_536_000, "Seconds to keep a source's rating, or data from a URL (3600).") {
        $0.refreshInterval = $1
      },
      .flag("cors", "Let other sites' scripts read the images of data and sources.") { $0.sharesLiveImages = $1 },
    ]
  }

  private static var data: [Option<ServerOptions>] {
    let placed = [
      ("value", "TEMPLATE", "Each row's value (found by its header)."),
      ("count", "TEMPLATE", "Each row's count (found by its header), drawn when a URL has show-count."),
      ("min", "N", "The lowest value in the file (0)."), ("max", "N", "The highest value in the file (5)."),
      ("items", "N", "Draw the file's scale on this many items."),
    ]
    return [
      .text(
        "data", "FILE",
        "A table, or its URL, to serve at /rating/id/NAME.svg. Changes are picked up. Repeat it to merge."
      ) {
        $0.dataPaths.append($1)
      },
      .text("columns", "LIST", "The columns that a URL may show as {column}, such as brand,price (none).") {
        $0.columns += $1.split(separator: ",").map(\.trimmed)
      },
      .flag("force", "Take new data even if it has lost over half of its names, or ends in the middle of a row.") {
        $0.isForced = $1
      },
    ]
      + placed.map { key, word, help in .text(key, word, help) { $0.dataSettings.append(Setting(key, $1)) } }
      + ImportOptions.table.descriptions.map { option in
        Option(option.key, option.syntax, option.help) { options, text, _ in
          options.dataSettings.append(Setting(option.key, text))
        }
      }
  }
}
