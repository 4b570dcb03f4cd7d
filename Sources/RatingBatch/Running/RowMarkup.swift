import RatingImport
import RatingLayout
import RatingOptions
import Ratingsmith

/// Makes what a page needs to show each row's image, for the manifest and the index.
struct RowMarkup: Sendable {
  struct Pieces {
    /// The path of the file that the markup shows, and its URL.
    let path: String
    let url: String
    /// The image's alt text, without a review's writer.
    let anonymousAlt: String
    let embed: String?
    /// The same, with `anonymousAlt`.
    let anonymousEmbed: String?
    let schema: String?
    /// The same, without a review's author.
    let anonymousSchema: String?
  }

  private let kind: Embed.Kind?
  private let schema: SchemaType?
  private let rendition: Rendition
  private let pathPrefix: String
  private let link: AddressTemplate
  private let baseURL: AddressTemplate

  /// Nil unless the batch asks for markup, JSON-LD or an index.
  init?(_ batch: Batch, addingTo query: inout TableQuery) throws {
    (kind, schema) = (batch.embedding.kind, batch.embedding.schema)
    guard kind != nil || schema != nil || batch.options.indexPath != nil else { return nil }
    pathPrefix = batch.pathPrefix
    let renditions = Rendition.all(in: batch.output)
    rendition =
      try kind.map { try Self.best(of: renditions, for: $0) } ?? (try? Self.best(of: renditions, for: .html))
      ?? renditions[0]
    link = try AddressTemplate(batch.embedding.link, as: .link, addingTo: &query)
    baseURL = try AddressTemplate(batch.embedding.baseURL, as: .baseURL, addingTo: &query)
  }

  /// - Parameter title: The name in the JSON-LD, of which there is none without it.
  func pieces(for picture: RenderedPicture, entry: RatingTable.Entry, name: String, title: String?) throws -> Pieces {
    let (link, baseURL) = (try link.address(for: entry), try baseURL.address(for: entry))
    let embed = { (alt: String) in
      var embed = Embed(
        path: pathPrefix + name + rendition.suffix, size: picture.size, alt: alt,
        isScaled: rendition.scale != 1 || picture.hasOwnDPI)
      (embed.link, embed.baseURL) = (link, baseURL)
      embed.keepsDirectories = true
      return embed
    }
    let markup = kind.map(embed(picture.alt).markup)
    let linkedData = schema?.json(of: picture.printed, count: entry.value.count, title: title, includesAuthor: true)
    return Pieces(
      path: pathPrefix + name + rendition.suffix, url: embed("").url, anonymousAlt: picture.anonymousAlt ?? picture.alt,
      embed: markup,
      anonymousEmbed: picture.anonymousAlt.flatMap { kind.map(embed($0).markup) } ?? markup,
      schema: linkedData,
      anonymousSchema: picture.anonymousAlt == nil
        ? linkedData : schema?.json(of: picture.printed, count: entry.value.count, title: title))
  }

  /// Vectors where they work, and otherwise the smallest file that is sharp on a dense screen, or the sharpest.
  private static func best(of renditions: [Rendition], for kind: Embed.Kind) throws -> Rendition {
    let usable = renditions.filter { $0.format.traits.reach >= kind.reach }.sorted { $0.scale < $1.scale }
    let vectors = usable.first { $0.format == .svg } ?? usable.first { !$0.format.traits.hasScale }
    guard let best = vectors ?? usable.first(where: { $0.scale >= 2 }) ?? usable.last else {
      let formats = Format.allCases.filter { $0.traits.reach >= kind.reach }.map(\.rawValue)
      throw RatingsmithError(
        "\(kind == .email ? "mail clients show" : "an image element shows") none of the formats",
        hint: "Add \(formats.listed()) to \(option: "format").", option: "embed")
    }
    return best
  }
}
