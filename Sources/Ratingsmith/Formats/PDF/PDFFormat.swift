extension FormatTraits {
  static let pdf = FormatTraits(
    fileExtensions: ["pdf"], mediaType: "application/pdf", content: .vectors, reach: .nowhere, isBinary: true,
    isCompressed: false, isSlow: true
  ) { layout, _, worker, output in
    output.append(bytes: try worker.makeDocument(.pdf(title: layout.scene.accessibleText), of: layout.scene))
  }
}
