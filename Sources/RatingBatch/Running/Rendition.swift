import RatingLayout
import Ratingsmith

/// A format and a scale, such as PNG at 2x. Each row gets one file for each rendition.
struct Rendition: Sendable {
  let format: Format
  let scale: Double
  /// What follows the row's name.
  let suffix: String
  /// What the fingerprint of each of its files starts from.
  let hash: ContentHash

  /// - Parameters:
  ///   - format: The format.
  ///   - scale: 1 unless the format has a scale.
  ///   - others: The run's formats. If another of them owns the same extension, the suffix also gets the first word of
  ///     this format's name, as in `.cairo.svg`.
  init(_ format: Format, scale: Double = 1, beside others: [Format] = []) {
    self.format = format
    self.scale = scale
    hash = ContentHash("\(productVersion) \(format.rawValue) \(scale)")
    let sharesExtension =
      Format(fileExtension: format.fileExtension).map { $0 != format && others.contains($0) } ?? false
    let infix = sharesExtension ? "." + format.rawValue.prefix { $0 != "-" } : ""
    suffix = (scale == 1 ? "" : "@\(scale.plain)x") + infix + "." + format.fileExtension
  }

  /// The row's name in a file's: `kettle` for `kettle@2x.png`. No name ends like a suffix, as `FileNames` sees to.
  static func name(inFile file: String) -> String {
    let stem = file[..<(file.lastIndex(of: ".") ?? file.endIndex)]
    if stem.hasSuffix(".cairo") { return String(stem.dropLast(".cairo".count)) }
    guard let at = stem.lastIndex(of: "@"), stem.hasSuffix("x"), Double(stem[at...].dropFirst().dropLast()) != nil
    else {
      return String(stem)
    }
    return String(stem[..<at])
  }

  /// SVG has no scale, so asking for a scale and no format asks for PNG.
  static func all(in output: Output) -> [Rendition] {
    let formats = output.formats.isEmpty ? [output.scales.isEmpty ? .svg : .png] : output.formats
    return formats.flatMap { format in
      (format.traits.hasScale && !output.scales.isEmpty ? output.scales : [1]).map {
        Rendition(format, scale: $0, beside: formats)
      }
    }
  }
}
