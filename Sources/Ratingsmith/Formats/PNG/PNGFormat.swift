extension FormatTraits {
  static let png = FormatTraits(
    fileExtensions: ["png"], mediaType: "image/png", content: .pixels, reach: .browsersAndMail, isBinary: true,
    isCompressed: true, isSlow: false
  ) { layout, scale, worker, output in
    let size = try worker.layouter.limits.pixelSize(of: layout.scene, scale: scale)
    try worker.pngEncoder.encode(
      size: size, inks: Inks(layout.scene), dpi: layout.scene.getFileDPI(at: scale), into: &output
    ) {
      try worker.forEachBand(of: layout.scene, scale: scale, size: size, $0)
    }
  }
}
