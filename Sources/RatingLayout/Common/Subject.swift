/// What the model of each kind of image must be able to do. This is the package's own side of ``Drawable``.
package protocol Subject: Drawable {
  /// Checks each property by itself. What depends on several is checked in `layout`.
  func validate() throws

  /// Checks everything, and arranges it at its natural size. The layouter then places it on the canvas.
  ///
  /// - Parameters:
  ///   - layouter: Shapes text, and keeps what can be reused.
  ///   - withControl: Whether to work out the form control too, if this kind is one.
  func layout(using layouter: Layouter, withControl: Bool) throws -> Layout

  /// Whether layout may have to decode a heavy icon, search for fonts or work out an intricate outline. The server
  /// draws such images on other threads than the quick ones.
  var mayBeSlow: Bool { get }
  /// The texts whose computed placeholders may refer to the subject's own count.
  var templateTexts: [String?] { get }
}

/// A subject, arranged. Every format is written from this.
package struct Layout {
  package var scene: Scene
  package let value: ShownValue
  /// The form control. It is nil unless `withControl` asked for it and this kind of image can be a control.
  package var control: FormControl?
  /// Nil for an image of no one rating.
  var texts: RatingTexts?
  /// The computed placeholders of an image that has no `texts`.
  var placeholderResolver: Placeholder.Resolver?
  /// The alt text without a review's writer. Nil if that is all of it.
  package var anonymousText: String?
  /// A review card's texts, for its JSON-LD.
  var review: PrintedReview?
  /// Words that were kept out of the scene, for a card to wrap under it.
  var caption: String?
  /// A summary's aspects, for a batch's manifest.
  package var aspects: [(name: String, value: FixedPoint?)] = []
  package var omissions: Set<Omission> = []
}

/// What an image had to leave out, which the user is told.
package enum Omission: CaseIterable, Sendable {
  case emoji, endOfText

  /// - Parameter images: Such as "3 images".
  package func note(about images: String) -> String {
    switch self {
    case .emoji: "left emoji that no installed font has out of \(images)"
    case .endOfText: "shortened the text of \(images)"
    }
  }
}

/// The number that an image shows, for a batch's manifest and summary.
package struct ShownValue: Sendable {
  /// Nil for unrated.
  package let number: FixedPoint?
  package let maximum: FixedPoint
  /// Whether the number that was given lay outside its bounds.
  package let isClamped: Bool
  /// Whether it shows several ratings, and so has no number without being unrated.
  package var isOfSeveral = false
}

package indirect enum FormControl {
  case rating(RatingControl)
  case stepper(Stepper, StepperArrangement)
}

/// What a table knows about one thing.
package struct RatedValue: Hashable, Sendable {
  /// Nil for unrated.
  package var score: Score?
  package var count: Int?
  package var distribution: Distribution?

  package init(score: Score?, count: Int? = nil, distribution: Distribution? = nil) {
    self.score = score
    self.count = count
    self.distribution = distribution
  }
}

extension Layout {
  /// Returns `text` with its computed placeholders filled, or nil if it needs one that the image lacks.
  package func fill(_ text: String?) throws -> String? {
    try Placeholder.fill(text) { try texts?.resolve($0) ?? placeholderResolver?($0) }
  }

  init(scene: Scene, texts: RatingTexts) {
    self.init(scene: scene, value: texts.placed.shown)
    self.texts = texts
  }
}
