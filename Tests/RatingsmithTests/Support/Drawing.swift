import Foundation
import RatingLayout
import RatingOptions
import Ratingsmith
import StarGeometry
import Testing

let fixtures = URL(filePath: #filePath).appending(path: "../../../../Fixtures").standardized
/// Real files from public repositories, which are not part of the project.
let sharedData = ProcessInfo.processInfo.environment["RATINGSMITH_TEST_DATA"]
let renderer = Renderer()

/// From text such as `badge 4.3 --label Two words --wrap`. Files are looked for among the icon fixtures.
func make(_ arguments: String, folder: String = fixtures.path + "/Icons") throws -> any Configurable {
  let parts = arguments.components(separatedBy: " --")
  let head = parts[0].halves(around: " ")
  let kind = head.flatMap { Kind(rawValue: $0.before) }
  let options = parts.dropFirst().map { $0.halves(around: " ") ?? ($0, "") }.map { Setting($0, $1) }
  let value = Setting("value", kind == nil ? parts[0] : head?.after ?? "")
  return try (kind ?? .rating).subject([value] + options, assets: DiskAssets(folder: folder))
}

func makeRating(_ arguments: String) throws -> Rating { try #require(try make(arguments) as? Rating) }

func scene(_ arguments: String) throws -> Scene { try Worker().layouter.layout(make(arguments)).scene }
func svg(_ arguments: String) throws -> String { try renderer.svg(make(arguments)) }

func png(_ arguments: String, scale: Double = 1) throws -> Bitmap {
  try Bitmap(png: renderer.png(make(arguments), scale: scale))
}

/// The SVG as librsvg draws it.
func viewedSVG(_ arguments: String, scale: Double = 1) throws -> Bitmap {
  try Bitmap(svg: Array(svg(arguments).utf8), scale: scale)
}

/// The message of the error that `body` throws, as the command line words it.
func failure(_ body: () throws -> some Any) -> String {
  do {
    _ = try body()
    return "no error"
  } catch {
    return Interface.commandLine(command: nil).describe(error)
  }
}

/// A folder with these files, removed afterwards.
func withFiles<Result>(_ files: [String: String], _ body: (String) throws -> Result) throws -> Result {
  let folder = FileManager.default.temporaryDirectory.appending(path: UUID().uuidString)
  try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true)
  defer { try? FileManager.default.removeItem(at: folder) }
  for (name, text) in files { try Data(text.utf8).write(to: folder.appending(path: name)) }
  return try body(folder.path)
}

extension Scene {
  var fillColors: [Color] { nodes.compactMap { if case .fill(_, _, let color) = $0 { color } else { nil } } }

  var texts: [(run: TextRun, origin: Point, size: Double, color: Color)] {
    nodes.compactMap {
      if case .text(let run, let at, let size, let color) = $0 { (run, at, size, color) } else { nil }
    }
  }

  /// The bounds of everything, or of the fills of one colour.
  func ink(of wanted: Color? = nil) -> Rect {
    nodes.reduce(.null) { bounds, node in
      switch node {
      case .fill(let figure, let at, let color) where wanted == nil || color == wanted:
        bounds.union(figure.bounds.transformed(offset: at))
      case .text(let run, let at, let size, _) where wanted == nil:
        bounds.union(run.ink.transformed(scale: size, offset: at))
      default: bounds
      }
    }
  }
}

let amber = Color(hex: 0xF5A300)
