import RatingImport
import RatingLayout
import RatingOptions
import RatingSystem

/// A project's ratings and their images, as one JSON object for a site generator.
struct ProjectIndex {
  /// An entry of a list of images. Each text is some members of a JSON object, without the braces.
  struct Image {
    /// The path within the project's output directory.
    let file: String
    let ratingFields: String
    let imageFields: String
    let schemaField: String
    let matrixFields: String
  }

  private struct Product {
    /// Nil if only an output has the product, as one does that groups by brand.
    var ratingFields: String?
    /// By output.
    var images: [String: [Image]] = [:]
  }

  private static let ratingKeys = ["title", "label", "value", "max", "count", "distribution", "aspects"]
  private static let imageKeys = ["url", "alt", "width", "height", "embed"]

  private var products: [String: Product] = [:]
  private var totals: [String: [Image]] = [:]

  /// Whether the file at `path` is missing, or is an index of a project or of a batch.
  static func canReplace(fileAt path: String) -> Bool {
    guard Files.isFile(path) else { return !Files.isFolder(path) }
    let start = (try? InputFile(path: path).bytes(in: 0..<16)) ?? []
    guard !start.isEmpty, !start.starts(with: "{\n\"products\":{".utf8) else { return true }
    guard case .object(let members)? = try? JSONValue(parsing: InputFile(path: path)) else { return false }
    return members.allSatisfy { ["products", "totals"].contains($0.key) || $0.value["url"] != nil }
  }

  /// Any thread may call it.
  static func encodeRating(of row: DrawnRow, name: String) -> String {
    JSONWriter.encodeMembers {
      $0.write(title: row.entry.title ?? name, labelOf: row.picture)
      $0.write(valueOf: row)
    }
  }

  /// Any thread may call it.
  static func encodeImage(of row: DrawnRow, name: String, markup: RowMarkup.Pieces, matrixFields: String) -> Image {
    Image(
      file: markup.path, ratingFields: encodeRating(of: row, name: name),
      imageFields: JSONWriter.encodeMembers {
        $0.write(key: "url", string: markup.url)
        $0.write(sizeOf: row.picture, alt: markup.anonymousAlt)
        $0.write(key: "embed", string: markup.anonymousEmbed)
      },
      schemaField: markup.anonymousSchema.map { "\"schema\":" + $0.json } ?? "", matrixFields: matrixFields)
  }

  /// A key that the image has a field for, such as `width`, is left to that field.
  static func encodeMatrix(_ matrix: [Setting]) -> String {
    JSONWriter.encodeMembers { writer in
      for setting in matrix where !(ratingKeys + imageKeys + ["schema"]).contains(setting.key) {
        writer.write(escapedKey: setting.key)
        writer.write(string: setting.value)
      }
    }
  }

  /// The first rating of a name stays.
  mutating func add(product name: String, ratingFields: String) {
    if products[name]?.ratingFields == nil { products[name, default: Product()].ratingFields = ratingFields }
  }

  /// - Parameter name: Nil for an image of no one product.
  mutating func add(_ image: Image, ofProduct name: String?, output: String) {
    guard let name else { return totals[output, default: []].append(image) }
    products[name, default: Product()].images[output, default: []].append(image)
  }

  /// Adds what the index at `path` has and this build did not draw.
  ///
  /// - Parameters:
  ///   - path: The earlier index.
  ///   - keepsProduct: Whether a product that is left without an image stays, given whether it had any.
  ///   - isRetained: Whether the image at a path within the output directory remains from an earlier build.
  mutating func carryOver(
    fromIndexAt path: String, keepsProduct: (_ hadImages: Bool) -> Bool, isRetained: (String) -> Bool
  ) {
    guard Files.isFile(path), let earlier = try? JSONValue(parsing: InputFile(path: path)) else { return }
    let encode = { (value: JSONValue, isIncluded: (String) -> Bool) in
      let members = JSONValue.object(value.members.filter { isIncluded($0.key) }).serialize(lineDepth: 0)
      return String(decoding: members.dropFirst().dropLast(2), as: UTF8.self)
    }
    let knownKeys = Self.ratingKeys + Self.imageKeys + ["file", "schema"]
    func carryImages(_ lists: JSONValue?, ofProduct name: String?) {
      for list in lists?.members ?? [] {
        for value in list.value.elements {
          guard let file = value["file"]?.string, isRetained(file) else { continue }
          let image = Image(
            file: file, ratingFields: encode(value, Self.ratingKeys.contains),
            imageFields: encode(value, Self.imageKeys.contains),
            schemaField: encode(value) { $0 == "schema" }, matrixFields: encode(value) { !knownKeys.contains($0) })
          add(image, ofProduct: name, output: list.key)
        }
      }
    }
    carryImages(earlier["totals"], ofProduct: nil)
    for product in earlier["products"]?.members ?? [] {
      carryImages(product.value["images"], ofProduct: product.key)
      guard products[product.key] != nil || keepsProduct(product.value["images"]?.members.isEmpty == false)
      else { continue }
      add(product: product.key, ratingFields: encode(product.value, Self.ratingKeys.contains))
    }
  }

  /// - Parameter mainOutputs: The outputs whose first image may stand for a product, in order.
  func serialize(mainOutputs: [String]) -> [UInt8] {
    var writer = JSONWriter(capacity: 1_024 * products.count + 256)
    writer.beginObject()
    writer.write(section: "products", members: products.sorted { $0.key < $1.key }) { writer, product in
      let lists = product.images.sorted { $0.key < $1.key }
      let mainImages = mainOutputs.compactMap { product.images[$0]?.first }
      writer.beginObject()
      writer.write(members: product.ratingFields ?? (mainImages.first ?? lists.first?.value.first)?.ratingFields ?? "")
      writer.write(members: mainImages.first?.imageFields ?? "")
      writer.write(members: mainImages.first { !$0.schemaField.isEmpty }?.schemaField ?? "")
      writer.write(key: "images")
      writer.beginObject()
      for (output, images) in lists {
        writer.write(escapedKey: output)
        writer.write(images)
      }
      writer.endObject()
      writer.endObject()
    }
    writer.write(section: "totals", members: totals.sorted { $0.key < $1.key }) { $0.write($1) }
    writer.endObject()
    writer.endLine()
    return writer.buffer.bytes
  }
}

extension JSONWriter {
  fileprivate static func encodeMembers(_ body: (inout JSONWriter) -> Void) -> String {
    var writer = JSONWriter()
    body(&writer)
    return String(decoding: writer.buffer.contents, as: UTF8.self)
  }

  fileprivate mutating func write(members: String) { if !members.isEmpty { write(literal: members) } }

  fileprivate mutating func write(_ images: [ProjectIndex.Image]) {
    beginArray()
    for image in images {
      beginObject()
      write(members: image.imageFields)
      write(key: "file", string: image.file)
      write(members: image.matrixFields)
      write(members: image.ratingFields)
      write(members: image.schemaField)
      endObject()
    }
    endArray()
  }
}
