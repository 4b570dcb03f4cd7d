import RatingOptions
import RatingSystem
import StarGeometry

/// The markup that puts an image file in a page.
package struct Embed {
  package enum Kind: String, CaseIterable, Sendable {
    case markdown, html, email

    /// Where the file's format must work.
    package var reach: FormatTraits.Reach { self == .email ? .browsersAndMail : .browsers }
    /// Mail can only show pixels, and is mostly read on dense screens.
    package var defaultScale: Double { self == .email ? 2 : 1 }
  }

  let path: String
  /// The same image for dark pages.
  package var darkPath: String?
  let size: Size
  let alt: String
  /// Whether the file has more pixels than it should cover.
  let isScaled: Bool
  package var link: WebAddress?
  /// What takes the place of the file's folder.
  package var baseURL: WebAddress?
  /// Whether `baseURL` goes before the whole of a relative path, directories included.
  package var keepsDirectories = false

  package init(path: String, size: Size, alt: String, isScaled: Bool) {
    self.path = path
    self.size = size.wholePixels()
    self.alt = alt
    self.isScaled = isScaled
  }

  /// An image that is wider than this may not fit a phone's window, so it is allowed to shrink.
  private static let widestFixed = 250.0
  /// The usual width of an e-mail's body, in pixels. Outlook ignores `max-width`, so `width` itself must fit it.
  static let maximumEmailWidth = 600.0

  package func markup(_ kind: Kind) -> String {
    // Markdown's own syntax has neither a size nor a dark variant, but Markdown takes HTML.
    if kind == .markdown, darkPath == nil, !isScaled {
      let image = "![\(Self.markdownText(alt))](\(Self.markdownURL(source(path))))"
      return link.map { "[\(image)](\(Self.markdownURL($0.text)))" } ?? image
    }
    let image = element(for: kind)
    guard let link else { return image.source }
    let anchor: HTML = "<a href=\((kind == .markdown ? link.encoded : link).quotedAttributeValue)>\(image)</a>"
    return anchor.source
  }

  /// A relative URL for a file's path, with nothing left in it that HTML, CSS, Markdown or a scheme could use.
  package static func url(of path: String) -> String { percentEncoded(path, keeping: "/-._@") }

  private func element(for kind: Kind) -> HTML {
    var size = size
    if kind == .email, size.width > Self.maximumEmailWidth {
      size.height = max(1, (size.height * Self.maximumEmailWidth / size.width).rounded())
      size.width = Self.maximumEmailWidth
    }
    // Mail clients ignore style sheets, and some of them the attributes too.
    let height: HTML = size.width > Self.widestFixed ? "max-width:100%;height:auto" : "height:\(size.height)px"
    let style: HTML =
      kind == .email
      ? #" style="width:\#(size.width)px;\#(height);border:0;vertical-align:middle""#
      : kind == .html && size.width > Self.widestFixed ? #" style="\#(height)""# : ""
    let image: HTML =
      #"<img src="\#(source(path))" alt="\#(alt)" width="\#(size.width)" height="\#(size.height)"\#(style)>"#
    guard let darkPath, kind != .email else { return image }
    return #"<picture><source media="(prefers-color-scheme: dark)" srcset="\#(source(darkPath))">\#(image)</picture>"#
  }

  /// The file's address.
  package var url: String { source(path) }

  private func source(_ path: String) -> String {
    guard let base = baseURL?.text else { return Self.url(of: path) }
    // A base such as `cid:` or `/image?name=` runs straight on into the name.
    let separator = base.last.map("/:=".contains) == true ? "" : "/"
    return base + separator + Self.url(of: keepsDirectories ? path : Files.split(path).name)
  }

  /// Markdown decodes entities in a URL, which could otherwise spell a scheme.
  private static func markdownURL(_ url: String) -> String { url.replacing("&", with: "&amp;") }

  private static func markdownText(_ text: String) -> String {
    text.unicodeScalars.map { scalar in
      scalar.properties.generalCategory == .control
        ? " " : "\\`*_[]<>&|~$".unicodeScalars.contains(scalar) ? "\\\(scalar)" : String(scalar)
    }.joined()
  }
}
