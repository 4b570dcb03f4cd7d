import RatingLayout
import RatingOptions

/// An image of any kind, made at run time from options that a stranger may have written, such as a request's query.
///
/// ```swift
/// let image = try Query(.badge, query: "value=4.3&count=1234&label=Shop")
/// let body = try renderer.bytes(image, as: .svg)
/// ```
///
/// It is drawn under the server's limits. It can name an installed font and a built-in icon, but no file and no URL.
/// Its errors name the query's keys, and those of kind `input` are fit to show to whoever wrote it.
public struct Query: Drawable {
  package var subject: any Configurable
  /// What its `scale` option says. A renderer's own scale multiplies it.
  public let scale: Double
  /// Whether it is drawn under the server's limits.
  let isLimited: Bool
  let interface: Interface

  /// The settings that every kind of image has, such as `locale`.
  public var presentation: Presentation {
    get { subject.presentation }
    set { subject.presentation = newValue }
  }

  /// Creates an image from the keys of docs/options.md, such as `["value": "4.3", "show-value": "true"]`.
  public init(_ kind: Kind, options: [String: String]) throws {
    try self.init(kind, untrusted: [Setting](options))
  }

  /// Creates an image from a percent-encoded query, in which a key may be repeated.
  public init(_ kind: Kind, query: String) throws {
    try self.init(kind, untrusted: RequestTarget("/?" + query.trimmingPrefix("?")).query)
  }

  package init(_ kind: Kind, untrusted settings: [Setting]) throws {
    let kept = settings.filter { !$0.isHarmless(among: kind.options) }
    try self.init(kind.model.blank, settings: kept, assets: InstalledAssets(), interface: .query, isLimited: true)
  }

  /// - Parameters:
  ///   - blank: What the options are applied to.
  ///   - given: The kind's options, and `scale`.
  ///   - assets: Finds the files that they name.
  ///   - interface: How its errors name options.
  ///   - isLimited: Whether a renderer draws it under the server's limits.
  package init(
    _ blank: any Configurable, settings given: [Setting], assets: any AssetSource, interface: Interface, isLimited: Bool
  ) throws {
    (subject, self.interface, self.isLimited) = (blank, interface, isLimited)
    do {
      guard !given.contains(where: { $0.has(key: "format") }) else {
        throw RatingsmithError(
          "the format is not chosen by an option here", hint: "Use a file's extension.", option: "format")
      }
      var settings = given
      var output = try Output(taking: &settings, assets: assets)
      output.formats = []
      scale = try output.single().scale
      try subject.apply(settings, assets: assets)
    } catch let error as RatingsmithError {
      throw error.worded(for: interface)
    }
  }
}

/// Finds installed fonts and built-in icons, and no file.
struct InstalledAssets: AssetSource {
  func icon(named name: String, directories: [String]) throws -> Icon {
    try NamedIcons.isValidName(name) ? Icon(named: name) : NoAssets().icon(named: name, directories: [])
  }
  func resolveIconDirectory(_ name: String) throws -> String { try NoAssets().resolveIconDirectory(name) }
  func image(named name: String) throws -> Icon { try NoAssets().image(named: name) }
  func template(named name: String) throws -> CardTemplate { try NoAssets().template(named: name) }
  func theme(named name: String) throws -> Theme { try NoAssets().theme(named: name) }
  func typeface(named name: String) -> Typeface { .family(name) }
}

extension [Setting] {
  /// A dictionary has no order, so its keys are sorted in order to give the same image every time.
  package init(_ options: [String: String]) { self = options.sorted { $0.key < $1.key }.map { Setting($0, $1) } }
}
