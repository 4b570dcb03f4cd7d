/// Something that a renderer can draw, such as a ``Rating`` or a ``Review``. Other types cannot be made drawable.
///
/// The properties of its ``Presentation`` can be set directly, as in `rating.locale = "de"`.
@dynamicMemberLookup
public protocol Drawable: Sendable {
  /// The settings that every kind of image has.
  var presentation: Presentation { get set }
}

extension Drawable {
  /// A property of ``presentation``.
  public subscript<Value>(dynamicMember property: WritableKeyPath<Presentation, Value>) -> Value {
    get { presentation[keyPath: property] }
    set { presentation[keyPath: property] = newValue }
  }

  /// The error for a type from outside this package.
  package var notDrawable: RatingsmithError {
    RatingsmithError("\(Self.self) is not one of Ratingsmith's kinds of image")
  }
}
