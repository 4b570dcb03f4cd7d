import RatingBatch

// Usage: LibraryBenchmark PICTURE FORMAT SCALE COUNT FILE, with the pictures of cases.py and photographs.py. FILE is an
// icon, or a folder of numbered photographs. Or: LibraryBenchmark group TABLE. The caller times the whole process.
let arguments = CommandLine.arguments

func rating(_ name: String, share: Double, reviews: Int) -> Rating {
  var rating = Rating(5 * share)
  if !["plain", "cutout", "icon", "1,000 items"].contains(name) {
    (rating.showsLeadingLabel, rating.reviewCount) = (true, reviews)
  }
  switch name {
  case "cutout": rating.style = .cutout
  case "Arabic": rating.locale = "ar"
  case "CJK": rating.locale = "ja"
  case "1,000 items":
    (rating.ratingBounds, rating.maxItemsPerWrapRow) = (0...1_000, 40)
    rating.averageRating = 1_000 * share
  default: break
  }
  return rating
}

func picture(_ name: String, share: Double, reviews: Int, file: () throws -> Icon) throws -> any Drawable {
  var rating = rating(name, share: share, reviews: reviews)
  switch name {
  case "badge": return Badge(rating)
  case "panel": return Badge(rating, style: .panel)
  case "seal": return Badge(rating, style: .seal)
  case "stepper": return Stepper((5_000 * share).rounded() / 1_000, title: "Quantity")
  case "summary":
    return Summary(distribution: Dictionary(uniqueKeysWithValues: (1...5).map { ($0, .random(in: 0..<999)) }))
  case "comparison":
    return Comparison([
      .init("App Store", 4.6, reviewCount: reviews), .init("Google Play", 4.3, reviewCount: 5_120),
      .init("Amazon", 4.1, reviewCount: 870),
    ])
  case "review":
    let words =
      "It boils quickly and pours a steady stream, and the handle stays cool even when the kettle is quite full."
    var review = Review(5 * share, text: "\(words) \(reviews)")
    review.author = "Ana P."
    return review
  case "card", "split", "overlay":
    var card = Card(rating, style: name == "overlay" ? .overlay : .split)
    (card.title, card.width, card.height) = ("The salt road", 1_200, 630)
    if name != "card" { card.image = try file() }
    return card
  case "icon":
    rating.onIcon = try file()
    return rating
  default: return rating
  }
}

func draw(_ name: String, as format: Format, scale: Double, count: Int, path: String) throws -> Int {
  let (renderer, icon) = (Renderer(), name == "icon" ? try Icon(contentsOf: path) : nil)
  let (steps, reviews) = ((1..<5_000).shuffled(), (2..<100_000).shuffled())
  return try (0..<count).reduce(0) { byteCount, serial in
    let drawable = try picture(name, share: Double(steps[serial % steps.count]) / 5_000, reviews: reviews[serial]) {
      try icon ?? Icon(contentsOf: "\(path)/\(serial + 1).jpg")
    }
    return try byteCount + renderer.bytes(drawable, as: format, scale: scale).count
  }
}

if arguments.count == 3, arguments[1] == "group" {
  print(try Batch(arguments[2], to: "unused", options: ["dry-run": "true"]).run().rowCount)
} else if arguments.count == 6, let format = Format(rawValue: arguments[2]), let scale = Double(arguments[3]),
  let count = Int(arguments[4])
{
  print(try draw(arguments[1], as: format, scale: scale, count: count, path: arguments[5]))
} else {
  fatalError("the arguments are wrong")
}
