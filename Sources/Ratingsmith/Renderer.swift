@_exported import RatingLayout
@_exported import RatingOptions
import RatingSystem
import StarGeometry

/// Draws every kind of image.
///
/// ```swift
/// let renderer = Renderer()
/// let svg = try renderer.svg(Rating(4.3))
/// try renderer.write(Badge(4.3), to: "badge.png", scale: 2)
/// ```
///
/// Keep one and reuse it, since it caches fonts, glyphs and shapes. Any number of threads may call it at once, and
/// the same input gives the same bytes on all of them. Every method throws ``RatingsmithError``.
public final class Renderer: Sendable {
  private let workers = WorkerPool(limits: .standard)
  private let limitedWorkers = WorkerPool(limits: .server)

  /// Creates a renderer. It loads nothing until it is used.
  public init() {}

  /// Compact SVG for the web.
  public func svg(_ drawable: some Drawable) throws -> String {
    String(decoding: try bytes(drawable, as: .svg), as: UTF8.self)
  }

  /// A PNG file, with `scale` pixels for each pixel of size.
  public func png(_ drawable: some Drawable, scale: Double = 1) throws -> [UInt8] {
    try bytes(drawable, as: .png, scale: scale)
  }

  /// A form control, as an HTML fragment that needs nothing else.
  public func html(_ drawable: some Drawable) throws -> String {
    String(decoding: try bytes(drawable, as: .html), as: UTF8.self)
  }

  /// A file in any format. Only PNG, JPEG and WebP have a scale.
  public func bytes(_ drawable: some Drawable, as format: Format, scale: Double = 1) throws -> [UInt8] {
    let scale = scale * ((drawable as? Query)?.scale ?? 1)
    return try withWorker(for: drawable) { try $0.bytes(of: drawable.subject(), as: format, scale: scale) }
  }

  /// Writes a file in the format of the path's extension. The file is replaced whole, or not at all.
  public func write(_ drawable: some Drawable, to path: String, scale: Double = 1) throws {
    guard let format = Format(path: path) else {
      throw RatingsmithError("the extension names no format", hint: "Use \(Format.extensionList()).", place: path)
    }
    try Files.write(bytes(drawable, as: format, scale: scale), to: path)
  }

  /// The image's size at scale 1.
  public func size(of drawable: some Drawable) throws -> Size {
    try withWorker(for: drawable) { try $0.layouter.layout(drawable.subject()).scene.size }
  }

  /// What a screen reader should say for the image, such as "4.3 out of 5 stars, 1,234 reviews".
  public func accessibleText(of drawable: some Drawable) throws -> String {
    try withWorker(for: drawable) { try $0.layouter.layout(drawable.subject()).scene.accessibleText }
  }

  /// The value that a tap or a drag at `point` picks, for apps that show the image and handle their own input.
  ///
  /// It is the smallest multiple of the rating's step (1 by default, 0.1 for `cutout`) whose fill reaches the point.
  /// A gap belongs to the item before it; before the first item is the minimum, and past the last the maximum.
  ///
  /// - Parameters:
  ///   - point: From the image's top left corner, at scale 1.
  ///   - rating: The rating that the image shows.
  public func value(at point: Point, in rating: Rating) throws -> Double {
    guard let value = try withWorker(for: rating, { try RatingControl(rating, layouter: $0.layouter).value(at: point) })
    else {
      throw RatingsmithError("the point (\(point.x), \(point.y)) is not finite")
    }
    return value.double
  }

  /// Lends a worker, and makes any error name the model's properties.
  package func withWorker<Result>(for drawable: some Drawable, _ body: (Worker) throws -> Result) throws -> Result {
    let query = drawable as? Query
    do {
      return try (query?.isLimited == true ? limitedWorkers : workers).withWorker(body)
    } catch let error as RatingsmithError {
      throw error.worded(
        for: query?.interface
          ?? .model(properties: drawable is Stepper ? PropertyNames.ofStepper : PropertyNames.ofRating))
    }
  }
}

extension Drawable {
  fileprivate func subject() throws -> any Subject {
    guard let subject = self as? any Subject ?? (self as? Query)?.subject else { throw notDrawable }
    return subject
  }
}
