import Glibc
import RatingLayout
import RatingOptions
import RatingSystem
import Ratingsmith

/// The operations on one image.
struct ImageRequest {
  /// Only `replaceRenderer` writes it, in a process that has one thread.
  nonisolated(unsafe) private static var renderer = Renderer()

  private let request: Request
  private let image: Query
  /// Nil if the options name no file.
  private var assets: DiskAssets?

  init(_ request: Request) throws {
    self.request = request
    let name = try request.getText("kind")
    let kind = try Kind(rawValue: name) ?? locating(option: "kind") { try OptionValue.choice(name) }
    let options = try OptionConverter(request)
    let makeImage = { (assets: any AssetSource) in
      try Query(kind.model.blank, settings: options.settings, assets: assets, interface: .keywords, isLimited: false)
    }
    if try request.isTrue("is_query") {
      image = try Query(kind, untrusted: options.settings)
    } else if let imageWithoutFiles = try? makeImage(NoAssets()) {
      // Most images name no file, and making the caches of `DiskAssets` takes a twentieth of a badge's time.
      image = imageWithoutFiles
    } else {
      let assets = try options.makeAssets()
      image = try makeImage(assets)
      self.assets = assets
    }
  }

  /// Call it in a forked child. The parent's font maps may wait for threads of Pango that the child lacks, so they are
  /// neither used nor released.
  static func replaceRenderer() {
    _ = Unmanaged.passRetained(renderer)
    renderer = Renderer()
  }

  /// Responds with the size and the alt text, and with the SVG if that is cheap.
  func describe(into response: inout JSONWriter) throws {
    try Self.renderer.withWorker(for: image) { worker in
      let layout = try worker.layouter.layout(image.subject)
      response.beginObject()
      response.write(key: "width")
      response.write(length: layout.scene.size.width)
      response.write(key: "height")
      response.write(length: layout.scene.size.height)
      response.write(key: "alt", string: layout.scene.accessibleText)
      response.endObject()
      response.endLine()
      if !image.subject.mayBeSlow { response.buffer.append(bytes: try worker.bytes(of: layout, as: .svg, scale: 1)) }
    }
  }

  /// Responds with the `address` and `length` of the file's bytes.
  func draw(into response: inout JSONWriter) throws {
    let name = try request.getText("format")
    let format = try Format(fileExtension: name) ?? locating(option: "format") { try OptionValue.choice(name) }
    let bytes = try Self.renderer.bytes(image, as: format, scale: parseScale())
    guard let copy = malloc(bytes.count) else {
      throw RatingsmithError("there is no memory for the file's \(counted(bytes.count, "byte"))", kind: .system)
    }
    copy.copyMemory(from: bytes, byteCount: bytes.count)
    response.beginObject()
    response.write(key: "address", integer: Int(bitPattern: copy))
    response.write(key: "length", integer: bytes.count)
    response.endObject()
  }

  func save() throws {
    let path = try request.getText("path")
    try InputGuard(reading: assets?.pathsRead ?? []).check(replacing: path)
    try Self.renderer.write(image, to: path, scale: parseScale())
  }

  private func parseScale() throws -> Double {
    try locating(option: "scale") { try OptionValue.number(request.getText("scale").trimmed) }
  }
}
