import RatingLayout
import RatingSystem
import StarGeometry

/// A photograph's file, opened but not yet decoded.
enum PhotographSource {
  case bitmap(BitmapFile)
  case vector(SVGDocument)

  init(_ file: Icon) throws {
    guard file.bytes.count <= Limits.photographBytes else {
      throw RatingsmithError("the file is larger than the limit of 50 MB")
    }
    if let bitmap = try BitmapFile(file.bytes, megapixelLimit: Limits.photographMegapixels) {
      self = .bitmap(bitmap)
      return
    }
    let document = try SVGDocument(SVGPreparation.prepare(file.checkedContents()))
    guard document.size.shorterSide > 0 else { throw RatingsmithError("the image draws nothing") }
    self = .vector(document)
  }

  /// A part of the picture, at a size in whole pixels.
  func image(of part: Rect, size: Size, colors: ColorConverter) throws -> CairoSurface {
    switch self {
    case .bitmap(let file):
      return try file.image(of: part, size: size, colors: colors)
    case .vector(let document):
      let image = try CairoSurface(width: Int(size.width), height: Int(size.height))
      try image.draw { context in
        context.map(part, onto: size)
        try document.draw(filling: document.size, on: context)
      }
      return image
    }
  }
}

extension Photograph {
  static func measure(_ file: Icon) throws -> Photograph {
    switch try inFile(file.name, { try PhotographSource(file) }) {
    case .bitmap(let bitmap): Photograph(file: file, size: bitmap.size, mayHaveAlpha: bitmap.header.mayHaveAlpha)
    case .vector(let document): Photograph(file: file, size: document.size, mayHaveAlpha: true)
    }
  }
}
