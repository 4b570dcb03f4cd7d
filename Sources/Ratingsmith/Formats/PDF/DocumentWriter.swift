import RatingLayout

/// Writes pages to a PDF, or one page to Cairo's SVG surface. What several pages share is stored once.
package final class DocumentWriter {
  private let kind: CairoDocument.Kind
  /// Nil until the first page gives it a size.
  private var document: CairoDocument?
  private let artworkPainter: ArtworkPainter
  private let storedArtwork: DocumentArtwork
  private let photographPainter = PhotographPainter()

  /// Creates a PDF.
  package convenience init(title: String) { self.init(.pdf(title: title), artwork: ArtworkPainter()) }

  init(_ kind: CairoDocument.Kind, artwork: ArtworkPainter) {
    self.kind = kind
    artworkPainter = artwork
    storedArtwork = DocumentArtwork(painter: artwork)
  }

  /// Adds a page of the scene's size, and returns the next bytes of the file.
  package func add(_ page: DocumentPage) throws -> [UInt8] {
    let document = try document ?? CairoDocument(kind, size: page.scene.size)
    self.document = document
    storedArtwork.begin(page)
    try document.addPage(size: page.scene.size) {
      try CairoPainter(
        context: $0, appearance: page.scene.appearance, artwork: artworkPainter, photographs: photographPainter,
        document: storedArtwork
      ).paint(page.scene)
    }
    return document.takeOutput()
  }

  /// Returns the rest of the file.
  package func finish() throws -> [UInt8] { try withExtendedLifetime(storedArtwork) { try document?.finish() ?? [] } }
}
