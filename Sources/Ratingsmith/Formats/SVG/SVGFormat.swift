extension FormatTraits {
  static let svg = FormatTraits(
    fileExtensions: ["svg"], mediaType: "image/svg+xml", content: .vectors, reach: .browsers, isBinary: false,
    isCompressed: false, isSlow: false
  ) { layout, _, worker, output in
    try worker.svgWriter.write(layout.scene, into: &output)
  }
}
