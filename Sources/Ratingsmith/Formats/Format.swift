import RatingLayout

/// A kind of output file.
public enum Format: String, CaseIterable, Sendable {
  /// Compact SVG for the web. Any number can be inlined in one page.
  case svg
  /// PNG, drawn by Cairo.
  case png
  /// JPEG, on white unless there is a background.
  case jpeg
  /// WebP: lossless for a drawing, and lossy with a photograph.
  case webp
  /// PDF, for print. A pixel is 1/96 inch.
  case pdf
  /// The output of Cairo's SVG surface, for design tools.
  case cairoSVG = "cairo-svg"
  /// A working form control, as a self-contained fragment.
  case html

  package var traits: FormatTraits {
    switch self {
    case .svg: .svg
    case .png: .png
    case .jpeg: .jpeg
    case .webp: .webP
    case .pdf: .pdf
    case .cairoSVG: .cairoSVG
    case .html: .html
    }
  }

  /// For a `Content-Type` header, such as `image/png`.
  public var mediaType: String {
    traits.mediaType.map { "\($0)" } ?? (self == .html ? "text/html; charset=utf-8" : Format.svg.mediaType)
  }

  package var fileExtension: String { traits.fileExtensions[0] }

  private static let byFileExtension = Dictionary(
    allCases.flatMap { format in format.traits.fileExtensions.map { ($0, format) } }
  ) { first, _ in first }

  /// The first format that has the path's extension.
  package init?(path: String) { self.init(fileExtension: path.fileExtension) }

  package init?(fileExtension: String) {
    guard let format = Self.byFileExtension[fileExtension] else { return nil }
    self = format
  }

  /// For a message: ".svg or .png".
  package static func extensionList(where isListed: (FormatTraits) -> Bool = { _ in true }) -> String {
    allCases.filter { isListed($0.traits) && Format(fileExtension: $0.fileExtension) == $0 }.map {
      "." + $0.fileExtension
    }
    .listed()
  }
}

/// Everything that the rest of the program may know about a format. No property has a default, so that a new format has
/// to state each one.
package final class FormatTraits: Sendable {
  package enum Content {
    /// A bitmap, whose number of pixels depends on `scale`.
    case pixels
    case vectors
    /// A form control, which needs the layout to work that out too.
    case control
  }

  /// Where an `<img>` can show it.
  package enum Reach: Comparable {
    case nowhere, browsers, browsersAndMail
  }

  typealias Writer = @Sendable (Layout, _ scale: Double, Worker, inout ByteBuffer) throws -> Void

  /// The format's file extensions. The first is used for new files.
  package let fileExtensions: [String]
  /// Nil if the server does not offer it.
  package let mediaType: StaticString?
  package let content: Content
  package let reach: Reach
  /// Whether it must not be written to a terminal.
  package let isBinary: Bool
  /// Whether a zip would gain nothing by compressing it again.
  package let isCompressed: Bool
  /// Whether even a small one takes so long that the server should draw it on its slow threads.
  package let isSlow: Bool
  let write: Writer

  init(
    fileExtensions: [String], mediaType: StaticString?, content: Content, reach: Reach, isBinary: Bool,
    isCompressed: Bool, isSlow: Bool, write: @escaping Writer
  ) {
    self.fileExtensions = fileExtensions
    self.mediaType = mediaType
    self.content = content
    self.reach = reach
    self.isBinary = isBinary
    self.isCompressed = isCompressed
    self.isSlow = isSlow
    self.write = write
  }

  package var hasScale: Bool { content == .pixels }
  package var needsControl: Bool { content == .control }
}
