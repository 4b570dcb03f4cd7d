extension Rating {
  /// A complete look.
  public enum Style: String, CaseIterable, Sendable {
    /// Amber stars, cut exactly.
    case classic
    /// Stars cut out of grey plates, with a yellow bar showing through.
    case cutout
    /// Whole yellow and grey stars.
    case simple
    /// White stars on squares that are coloured by score.
    case tiles
    /// One full star between the value and the count: 4.3 ★ (1,234).
    case compact
    /// SAP Fiori's control for giving a rating.
    case editable
    /// SAP Fiori's control, disabled.
    case editableDisabled = "editable-disabled"
    /// SAP Fiori's read-only average, in halves.
    case standard
    /// As `standard`, in the accent colour.
    case accented

    /// Whether the HTML control only shows its value.
    package var isReadOnly: Bool { self == .compact || isFiori && self != .editable }
    package var isEditable: Bool { self == .editable || self == .editableDisabled }
    package var isFiori: Bool { isEditable || self == .standard || self == .accented }
  }

  /// Where the partly filled item is cut.
  public enum Fill: String, CaseIterable, Sendable {
    /// At the fraction of the ink's width, so that neither spacing nor a margin counts.
    case precise
    /// Where the fraction of the ink's area is covered.
    case area
    /// Off below 0.3, half from 0.3 to 0.7, and on above.
    case half
    /// At the fraction of the item's cell.
    case cell
  }

  /// The outline of an item.
  public enum Shape: String, CaseIterable, Sendable {
    /// A star with straight, tapering arms.
    case star
    /// A fuller, rounded star that reads well at 12 to 20 pixels.
    case softStar = "soft-star"
    /// A heart.
    case heart
    /// A disc.
    case circle
  }

  /// The plate that an item is cut out of.
  public enum Cutout: String, CaseIterable, Sendable {
    /// No plate. (`none` would mean nil in an optional property.)
    case noPlate = "none"
    /// A plate that fills the cell.
    case square
    /// A round plate.
    case circle
  }

  /// How an item beyond the value is drawn.
  public enum OffStyle: String, CaseIterable, Sendable {
    /// Filled with the off colour.
    case solid
    /// As an outline, so that more than colour tells it from an on item.
    case outline
    /// Not at all.
    case hidden = "none"
  }

  /// How a count is written.
  public enum CountStyle: String, CaseIterable, Sendable {
    /// "1,234".
    case exact
    /// "1.2K".
    case compact
  }

  /// A length within an item.
  public enum Length: Hashable, Sendable {
    /// So many pixels.
    case pixels(Double)
    /// So many hundredths of the item's width.
    case percent(Double)

    func resolved(itemWidth: Double) -> Double {
      switch self {
      case .pixels(let pixels): pixels
      case .percent(let percent): itemWidth * percent / 100
      }
    }
  }
}
