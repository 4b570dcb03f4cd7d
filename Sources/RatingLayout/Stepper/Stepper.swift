/// A number between a minus and a plus button, with a title and a hint.
///
/// ```swift
/// var stepper = Stepper(5, title: "Quantity")
/// stepper.maximumValue = 10
/// stepper.onChangeHandler = { print($0) }
/// stepper.increment()  // prints 6.0
/// ```
///
/// Steps are exact in decimal, to nine places: three steps of 0.1 from 0 give 0.3.
public struct Stepper: Drawable {
  /// How the stepper is being used.
  public enum State: String, CaseIterable, Sendable {
    /// At rest.
    case normal
    /// With the focus.
    case highlighted
    /// Not to be changed.
    case disabled
  }

  /// The pieces that can be styled.
  public enum Part: CaseIterable, Sendable {
    /// The text before the field.
    case title
    /// The number in the field.
    case valueText
    /// The field's outline. Only its colour applies.
    case border
    /// The minus sign. Only its colour applies.
    case decreaseButton
    /// The plus sign. Only its colour applies.
    case increaseButton
    /// The text below.
    case hint
  }

  /// The text before the field.
  public var title: String?
  /// The text below the title and the field.
  public var hintText: String?
  /// The lowest value.
  public var minimumValue = 0.0
  /// The highest value.
  public var maximumValue = 100.0
  /// What a button adds or takes away. It must be above 0.
  public var stepValue = 1.0
  /// The state that is drawn.
  public var state = State.normal
  /// Whether typed text changes the value at each key, and not only when it is committed.
  public var isTrackingLiveChanges = false
  /// Called with the new value whenever it changes.
  public var onChangeHandler: (@Sendable (Double) -> Void)?
  /// The settings that every kind of image has, such as `locale` and `appearance`.
  public var presentation = Presentation()

  package var givenValue: Double?
  /// Whether a value outside the bounds is clamped. A stepper made from options starts with this off, so that such a
  /// value is an error.
  package var clampsValue = true
  var styles: [Part: [State: TextStyle]] = [:]

  /// Creates a stepper. With no value, it stands at its minimum.
  public init(_ value: Double? = nil, title: String? = nil) {
    givenValue = value
    self.title = title
  }

  /// The value, clamped to the bounds.
  public var value: Double {
    get { min(max(givenValue ?? minimumValue, minimumValue), maximumValue) }
    set {
      let oldValue = value
      givenValue = newValue
      if value != oldValue { onChangeHandler?(value) }
    }
  }

  /// Whether the state is other than `disabled`.
  public var isEnabled: Bool {
    get { state != .disabled }
    set { if newValue != isEnabled { state = newValue ? .normal : .disabled } }
  }

  /// The same as ``isEnabled``.
  public var isEditable: Bool {
    get { isEnabled }
    set { isEnabled = newValue }
  }

  /// Whether the plus button is enabled.
  public var canIncrement: Bool { isEnabled && value < maximumValue }
  /// Whether the minus button is enabled.
  public var canDecrement: Bool { isEnabled && value > minimumValue }

  /// Presses the plus button.
  public mutating func increment() { if canIncrement { move(by: stepValue) } }

  /// Presses the minus button.
  public mutating func decrement() { if canDecrement { move(by: -stepValue) } }

  /// Sets the font and colour of a part in one state. `highlighted` falls back on `normal`, as does a disabled font.
  public mutating func setAttributes(_ style: TextStyle, for part: Part, state: State = .normal) {
    styles[part, default: [:]][state] = style.falling(backOn: styles[part]?[state] ?? TextStyle())
  }

  private mutating func move(by distance: Double) {
    guard (try? validate()) != nil, (try? validateValue()) != nil else { return }
    value = (FixedPoint(value) + FixedPoint(distance)).double
  }
}
