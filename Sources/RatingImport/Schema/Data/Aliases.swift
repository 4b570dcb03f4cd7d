/// The headers that can have one role, as sets of tokens. An earlier rank beats a later one.
struct Aliases: Sendable, ExpressibleByArrayLiteral {
  let ranks: [[Set<Token>]]

  /// Each string is a rank, with commas between its aliases.
  init(arrayLiteral ranks: String...) {
    self.ranks = ranks.map { rank in
      rank.split(separator: ",").map { alias in
        Set(
          alias.split(separator: " ").map {
            Token(rawValue: String($0)) ?? { preconditionFailure("no token \($0)") }($0)
          })
      }
    }
  }

  init(joining parts: [Aliases]) { ranks = parts.flatMap(\.ranks) }

  /// The index of the rank that has exactly the tokens of `header`.
  func findExactRank(of header: Header) -> Int? {
    header.qualifiers.isEmpty ? ranks.firstIndex { $0.contains(header.tokens) } : nil
  }

  /// The index of the first rank with an alias that `header` contains.
  func findQualifiedRank(of header: Header) -> Int? {
    ranks.firstIndex { $0.contains { $0.isSubset(of: header.tokens) } }
  }
}

/// The one table of header aliases. docs/tables.md lists it.
extension Aliases {
  // MARK: Value

  private static let overallValue: Aliases = [
    "overall, overall rating, overall score, overall star, overall star rating"
  ]
  private static let reviewValue: Aliases = [
    """
    review rating, review star, review score, review rating value, review star rating, review score rating, \
    reviewer rating, reviewer score, comment rating
    """
  ]
  private static let plainValue: Aliases = ["rating, star, star rating, rating value, rating score, rating rate"]
  private static let averageValue: Aliases = [
    """
    average rating, average ratings, average star, average score, average review, average reviews, average votes, \
    average rating value, average star rating, average review rating, average review score, average total rating
    """
  ]
  private static let productValue: Aliases = ["product rating, product star, product score, product average rating"]
  static let weakValue: Aliases = ["score, rate, average, total score, score value"]
  /// These may be counts, so their cells must fit a rating scale.
  static let doubtfulValue: Aliases = ["ratings, total rating, review ratings", "value"]

  static let valueAmongProducts = Aliases(joining: [
    overallValue, averageValue, productValue, plainValue, reviewValue, weakValue,
  ])
  static let valueAmongReviews = Aliases(joining: [overallValue, reviewValue, plainValue, weakValue])
  static let qualifiedValue: Aliases = ["overall rating, overall score", "rating, star", "score"]
  /// A qualified header with one of these tokens is not a value.
  static let notValue: Set<Token> = [
    .aspect, .otherMeasure, .otherParty, .parent, .attribute, .description, .count, .helpful, .histogram, .scale, .max,
    .id, .url, .date, .text, .name, .title, .reply, .picture, .number,
  ]

  // MARK: Count and scale

  static let qualifiedCount: Aliases = [
    "rating count, ratings count, votes count, ratings total, votes total, rating votes, user votes, score count",
    "review count, reviews count, reviews total, review total", "ratings, votes", "reviews",
  ]
  static let count = Aliases(joining: [
    // JSON-LD has `aggregateRating.ratingCount` and `aggregateRating.reviewCount`.
    ["average rating count", "average rating review count"], qualifiedCount, ["count, rating total, total count"],
  ])
  static let notCount = notValue.subtracting([.count]).union([.average, .value, .percent, .reviewer, .author, .variant])
  static let scale: Aliases = ["scale rating, average scale rating, review scale rating, scale max, scale score"]
  /// These may as well be the highest rating given, so they can only stop a run.
  static let doubtfulScale: Aliases = ["scale, max, max rating, max score, max star"]

  // MARK: Product

  static let productName: Aliases = ["product name", "product title, product", "product name title"]
  static let product = Aliases(joining: [
    [
      "product handle, product slug, handle", "parent sku, parent product id, parent product sku",
      "product id", "sku, product sku, sku id", "variant sku, variant id, product variant id",
    ], productName, ["product url"],
  ])
  static let barcode: Aliases = ["barcode, product barcode"]
  /// What names the file of a row that is not a review. Other ids come after these, and then the titles.
  static let rowID: Aliases = [
    "id", "key", "sku, handle, slug", "product id, product sku, product handle, product slug",
  ]
  static let title = Aliases(joining: [productName, ["name", "title", "place name, place"]])
  /// A qualified name with one of these tokens is not the product's.
  static let notProduct: Set<Token> = [
    .user, .reviewer, .author, .email, .first, .surname, .nickname, .review, .comment, .reply, .picture, .attribute,
    .otherParty, .otherMeasure, .parent, .variant,
  ]

  // MARK: Parts of a review

  static let reviewID: Aliases = ["review id, review key", "comment id, rating id, product comment id"]
  static let bareID: Aliases = ["id"]
  static let reviewer: Aliases = [
    "nickname, reviewer nickname, user nickname, review nickname, nickname name",
    "reviewer name, review author, review author name, comment author, review user name, review user, reviewer user",
    "reviewer", "user name", "user", "reviewer first name, user first name",
  ]
  /// Books have authors too, so these are weaker evidence of reviews.
  static let author = Aliases(joining: [reviewer, ["author name", "author", "first name, first"]])
  static let bareName: Aliases = ["name"]
  static let text: Aliases = [
    "public review, public comment",
    "review text, reviews text, product review, user review, review comment", "review", "reviews",
    "comment text, user comment", "comment", "text",
  ]
  static let reviewHeading: Aliases = ["review title, review heading, comment title"]
  static let heading = Aliases(joining: [reviewHeading, ["heading", "title"]])
  static let date: Aliases = [
    "review date, review created date, review created, comment date, rating date", "created date, created", "date",
  ]
  static let verified: Aliases = ["verified purchase, review verified purchase", "verified, review verified"]
}
