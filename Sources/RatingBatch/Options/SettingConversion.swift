import RatingLayout
import RatingOptions

// Typed options are converted to settings, so that every interface shares one validation.

extension [Setting] {
  init(skippingNil pairs: KeyValuePairs<String, String?>) {
    self = pairs.compactMap { key, value in value.map { Setting(key, $0) } }
  }
}

extension Bool {
  /// The value of a flag, or nil to omit the flag.
  var flagText: String? { self ? "true" : nil }
}

extension [String] {
  /// The value of an option that takes a comma-separated list, or nil to omit the option.
  var listText: String? { isEmpty ? nil : joined(separator: ",") }
}

extension String {
  /// The placeholder of the column with this header.
  var asPlaceholder: String { "{\(self)}" }
}

extension Drawable {
  func requireConfigurable() throws -> any Configurable {
    guard let model = self as? any Configurable else { throw notDrawable }
    return model
  }
}

extension Configurable {
  var kindSettings: [Setting] { [Setting("kind", Self.kind.rawValue)] }
}
