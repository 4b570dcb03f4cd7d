import RatingOptions
import Ratingsmith

/// Where the result goes.
struct Destination {
  var path: String?

  static let options = OptionTable<Destination>([
    "Output": [
      .text("output", "PATH", "Where to write. An image's extension chooses its format.") { $0.path = $1 }
    ]
  ])

  init(taking settings: inout [Setting]) throws {
    settings = try Self.options.apply(settings, to: &self, assets: NoAssets())
  }
}
