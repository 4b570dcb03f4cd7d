extension FormatTraits {
  static let cairoSVG = FormatTraits(
    fileExtensions: ["svg"], mediaType: nil, content: .vectors, reach: .browsers, isBinary: false, isCompressed: false,
    isSlow: true
  ) { layout, _, worker, output in
    let markup = String(decoding: try worker.makeDocument(.svg, of: layout.scene), as: UTF8.self)
    output.append(string: CairoMarkup.renamingIDs(in: markup, prefix: "cairo"))
  }
}
