import RatingOptions

/// The options that ask for markup. The addresses are kept as text, since a batch's may hold placeholders.
package struct EmbedOptions: Sendable {
  package var kind: Embed.Kind?
  package var schema: SchemaType?
  package var link: String?
  package var baseURL: String?

  package static let table = OptionTable<EmbedOptions>([
    "Output": [
      .choice("embed", Embed.Kind.self, "Print the markup that shows the file. A batch puts it in the manifest.") {
        $0.kind = $1
      },
      .text("link", "URL", "Make the embedded image a link. With {value}, each item is a link to its own.") {
        $0.link = $1
      },
      .parsed(
        "schema", .text("TYPE"),
        "Print JSON-LD of this type, such as Product. A batch puts it in the manifest and the index.",
        parse: SchemaType.init
      ) { $0.schema = $1 },
      .text("base-url", "URL", "Put this before the file's name in the markup, instead of its directory.") {
        $0.baseURL = $1
      },
    ]
  ])

  package init(taking settings: inout [Setting], assets: any AssetSource) throws {
    settings = try Self.table.apply(settings, to: &self, assets: assets)
  }
}
