import RatingLayout
import RatingOptions

/// A type of schema.org, for the JSON-LD from which search engines take a page's rating.
package struct SchemaType: Sendable {
  private let name: String

  /// - Parameter text: One of `SchemaTypeNames.all` in any letter case, or the URL of any other type.
  package init(_ text: String) throws {
    let unlistedName = String(text.trimmingPrefix("https://schema.org/"))
    if unlistedName != text, unlistedName.first?.isLetter == true, unlistedName.allBytes(satisfy: \.isLetterOrDigit) {
      name = unlistedName
      return
    }
    let foldedName = text.foldedKey
    guard let listedName = SchemaTypeNames.all.first(where: { $0.foldedKey == foldedName }) else {
      let suggestion =
        SchemaTypeNames.all.closest(to: text).map { "Did you mean \($0)?" }
        ?? "Use one such as Product, SoftwareApplication or Book."
      throw RatingsmithError(
        "\(text.quoted) is not a known schema.org type that can be rated",
        hint: "\(suggestion) For any other type, give its URL: https://schema.org/TYPE.")
    }
    name = listedName
  }

  package func check(_ kind: Kind) throws {
    guard [.comparison, .stepper].contains(kind) else { return }
    throw RatingsmithError("a \(kind) shows no single rating", hint: "Leave the option out.", option: "schema")
  }

  /// Returns a `Review` for a review card, and otherwise this type with an `aggregateRating`. It is safe inside a script
  /// element. It is nil without a rating, the item's name or an average's count, all of which Google requires.
  ///
  /// - Parameters:
  ///   - rating: The rating as the image shows it.
  ///   - count: Overrides the count of `rating`.
  ///   - title: The item's name. A review card uses its subtitle instead.
  ///   - includesAuthor: Whether a review names its author. A batch's index must not.
  package func json(of rating: PrintedRating?, count: Int?, title: String?, includesAuthor: Bool = false) -> String? {
    guard let rating else { return nil }
    if let review = rating.review { return json(of: review, rating: rating, includesAuthor: includesAuthor) }
    guard let title, let count = count ?? rating.count, count > 0 else { return nil }
    return String(writing: { json in
      json.append(string: #"{"@context":"https://schema.org","@type":"\#(name)","name":"#)
      json.append(json: title)
      json.append(string: #","aggregateRating":{"@type":"AggregateRating",\#(Self.members(of: rating)),"#)
      json.append(string: #""ratingCount":\#(count)}}"#)
    })
  }

  private func json(of review: PrintedReview, rating: PrintedRating, includesAuthor: Bool) -> String? {
    guard let itemName = review.itemName else { return nil }
    return String(writing: { json in
      json.append(string: #"{"@context":"https://schema.org","@type":"Review","#)
      json.append(string: #""itemReviewed":{"@type":"\#(name)","name":\#(itemName.json)},"#)
      json.append(string: #""reviewRating":{"@type":"Rating",\#(Self.members(of: rating))}"#)
      if includesAuthor, let author = review.author {
        json.append(string: #","author":{"@type":"Person","name":\#(author.json)}"#)
      }
      let properties = [("name", review.title), ("reviewBody", review.text), ("datePublished", review.date?.iso8601)]
      for case (let key, let value?) in properties { json.append(string: ",\(key.json):\(value.json)") }
      json.append("}")
    })
  }

  /// The JSON members that `Rating` and `AggregateRating` share.
  private static func members(of rating: PrintedRating) -> String {
    // The worst rating that anyone can give is usually 1, though the stars are drawn from 0.
    let bounds = rating.bounds
    let one = FixedPoint(1)
    let worst = bounds.lowerBound == .zero && rating.value >= one && bounds.upperBound > one ? one : bounds.lowerBound
    return #""ratingValue":\#(rating.value),"bestRating":\#(bounds.upperBound),"worstRating":\#(worst)"#
  }
}
