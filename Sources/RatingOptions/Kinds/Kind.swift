import RatingLayout

/// The kinds of image. Each has a command, a batch kind, a route and a tab in the playground, which all come from here.
public enum Kind: String, CaseIterable, Sendable {
  /// Each is named as its model is.
  case rating, badge, summary, comparison, card, review, stepper

  package var model: any Configurable.Type {
    switch self {
    case .rating: Rating.self
    case .badge: Badge.self
    case .summary: Summary.self
    case .comparison: Comparison.self
    case .card: Card.self
    case .review: Review.self
    case .stepper: Stepper.self
    }
  }

  /// Every option that changes this kind's picture.
  package var options: OptionKeys { model.optionKeys }

  /// A subject from options alone.
  package func subject(_ settings: [Setting], assets: any AssetSource) throws -> any Configurable {
    var subject = model.blank
    try subject.apply(settings, assets: assets)
    return subject
  }
}

/// What the help and the playground say about a kind.
package struct KindManual: Sendable {
  package let summary: String
  package let examples: [String]
  /// What the playground starts with.
  package let sampleValue: String
  /// Whether its command is refused without a value.
  package let needsValue: Bool
  /// The options from which a value follows, if none is given.
  package var valueSources: [String] = []
}
