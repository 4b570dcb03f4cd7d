import RatingLayout
import Ratingsmith

/// Returns a template of 200×100 pixels whose `body` starts on line 2.
func makeTemplate(_ body: String, rootAttributes: String = #"width="200" height="100""#) throws -> CardTemplate {
  let namespaces = #"xmlns="http://www.w3.org/2000/svg" xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape""#
  return try CardTemplate(bytes: "<svg \(namespaces) \(rootAttributes)>\n\(body)</svg>".utf8, name: "t.svg")
}

/// Returns the pixels of `arguments`, such as `card 4`, in `template`.
func renderBitmap(_ arguments: String, in template: CardTemplate, as format: Format = .png) throws -> Bitmap {
  let bytes = try renderer.bytes(makeSubject(arguments, in: template), as: format)
  return try format == .png ? Bitmap(png: bytes) : Bitmap(svg: bytes, scale: 1)
}

func makeSubject(_ arguments: String, in template: CardTemplate) throws -> any Framed {
  guard var subject = try make(arguments) as? any Framed else { throw RatingsmithError("expected a card or a review") }
  subject.template = template
  return subject
}
