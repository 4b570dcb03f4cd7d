/// What a file really is, going by its first bytes and not by its name.
package enum FileKind: String, Sendable {
  case png = "a PNG image"
  case jpeg = "a JPEG image"
  case gif = "a GIF image"
  case webP = "a WebP image"
  case bmp = "a BMP image"
  case tiff = "a TIFF image"
  case avif = "an AVIF image"
  case heic = "a HEIC image"
  case jpegXL = "a JPEG XL image"
  case jpeg2000 = "a JPEG 2000 image"
  case ico = "an ICO icon"
  case cursor = "a Windows cursor"
  case icns = "an ICNS icon"
  case photoshop = "a Photoshop document"
  case pdf = "a PDF document"
  case postScript = "a PostScript or EPS document"
  case richText = "an RTF document"
  case oldOffice = "an old Office document, such as .xls or .doc"
  case media = "a video or sound file"
  case font = "a font"
  case zip = "a zip archive"
  case tar = "a tar archive"
  case sevenZip = "a 7z archive"
  case rar = "a RAR archive"
  case gzip = "a gzip file"
  case bzip2 = "a bzip2 file"
  case xz = "an xz file"
  case zstandard = "a Zstandard file"
  case sqlite = "an SQLite database"
  case parquet = "a Parquet table"
  case program = "a program"
  case gitLFSPointer = "a Git LFS pointer"
  case svg = "an SVG image"
  case html = "an HTML page"
  case xml = "an XML document"

  /// The name for messages, such as "a PNG image". It includes the article, so that it can follow "this is".
  package var name: String { rawValue }

  /// Nil for plain text and for anything unknown. Only the first 4 KB are looked at.
  package init?(of bytes: [UInt8]) {
    let head = Array(bytes.prefix(4_096))
    let match = Self.signatures.first { _, pattern in
      let wanted = pattern.unicodeScalars
      return head.count >= wanted.count && Swift.zip(wanted, head).allSatisfy { $0 == "?" || $0.value == $1 }
    }
    guard let kind = match?.kind ?? Self.markupKind(of: head) else { return nil }
    // AVIF is a kind of HEIF, and some files say so only in the list of brands that follows the first.
    self = kind == .heic && head.prefix(40).contains("avif".utf8) ? .avif : kind
  }

  /// Each character is a byte, and `?` is any byte. The first match counts.
  private static let signatures: [(kind: FileKind, pattern: String)] = [
    (.png, "\u{89}PNG"), (.jpeg, "\u{FF}\u{D8}\u{FF}"), (.gif, "GIF87a"), (.gif, "GIF89a"), (.webP, "RIFF????WEBP"),
    (.bmp, "BM?????????????\0\0\0"), (.tiff, "II*\0"), (.tiff, "MM\0*"), (.tiff, "II+\0"), (.tiff, "MM\0+"),
    (.avif, "????ftypavi"), (.heic, "????ftyphe"), (.heic, "????ftypmif1"), (.heic, "????ftypmsf1"),
    (.media, "\0???ftyp"), (.media, "RIFF????WAVE"), (.media, "RIFF????AVI "), (.media, "\u{1A}E\u{DF}\u{A3}"),
    (.media, "OggS\0"), (.jpegXL, "\u{FF}\n"), (.jpegXL, "\0\0\0\u{C}JXL "), (.jpeg2000, "\0\0\0\u{C}jP  "),
    (.ico, "\0\0\u{1}\0"), (.cursor, "\0\0\u{2}\0"), (.icns, "icns\0"), (.photoshop, "8BPS\0"), (.pdf, "%PDF-"),
    (.postScript, "%!PS"), (.postScript, "\u{C5}\u{D0}\u{D3}\u{C6}"), (.richText, "{\\rtf"),
    (.oldOffice, "\u{D0}\u{CF}\u{11}\u{E0}"), (.font, "\0\u{1}\0\0\0"), (.font, "OTTO\0"), (.font, "ttcf\0"),
    (.font, "wOFF"), (.font, "wOF2"), (.zip, "PK\u{3}\u{4}"), (.zip, "PK\u{5}\u{6}"),
    (.tar, String(repeating: "?", count: 256) + "\0ustar"), (.sevenZip, "7z\u{BC}\u{AF}"), (.rar, "Rar!\u{1A}"),
    (.gzip, "\u{1F}\u{8B}"), (.bzip2, "BZh?1AY&SY"), (.xz, "\u{FD}7zXZ"), (.zstandard, "(\u{B5}/\u{FD}"),
    (.sqlite, "SQLite format 3\0"), (.parquet, "PAR1\u{15}"), (.program, "\u{7F}ELF"), (.program, "MZ\u{90}\0"),
    (.gitLFSPointer, "version https://git-lfs"),
  ]

  /// Goes by the first element, or by the document type if that comes first.
  private static func markupKind(of head: [UInt8]) -> FileKind? {
    // Without its zeros and its byte-order mark, the start of UTF-16 markup reads as ASCII.
    var rest = head.filter { $0 != 0 }.drop { $0 >= 0xBB || $0 <= 0x20 }
    let isDeclared = rest.starts(with: "<?xml".utf8)
    while let closing = rest.starts(with: "<!--".utf8) ? "-->" : rest.starts(with: "<?".utf8) ? "?>" : nil {
      guard let end = rest.firstRange(of: closing.utf8)?.upperBound else { return isDeclared ? .xml : nil }
      rest = rest[end...].drop { $0 <= 0x20 }
    }
    guard rest.first == UInt8(ascii: "<"), rest.contains(UInt8(ascii: ">")) else { return isDeclared ? .xml : nil }
    let words = String(decoding: rest.dropFirst().prefix(200), as: UTF8.self).lowercased().split {
      $0.isWhitespace || "/>[".contains($0)
    }
    let name = words.first { $0 != "!doctype" }?.split(separator: ":").last ?? ""
    if name == "svg" { return .svg }
    if ["html", "head", "body", "meta", "div", "table", "script"].contains(name) { return .html }
    return isDeclared || rest.contains("</".utf8) || rest.contains("/>".utf8) ? .xml : nil
  }
}
