extension FormatTraits {
  static let webP = FormatTraits(
    fileExtensions: ["webp"], mediaType: "image/webp", content: .pixels, reach: .browsers, isBinary: true,
    isCompressed: true, isSlow: true
  ) { layout, scale, worker, output in
    let scene = layout.scene
    try worker.withPixels(of: scene, scale: scale) { pixels, width in
      try WebPEncoder.encode(
        pixels, width: width, inks: Inks(scene), quality: scene.hasPhotograph ? scene.quality : nil,
        dpi: scene.getFileDPI(at: scale), into: &output)
    }
  }
}
