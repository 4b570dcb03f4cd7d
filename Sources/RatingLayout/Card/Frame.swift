/// The sizes that social networks ask for.
public enum Frame: String, CaseIterable, Sendable {
  /// 1200×630, for the preview of a link.
  case link
  /// 1080×1080.
  case square
  /// 1080×1350.
  case portrait
  /// 1080×1920. Its text keeps out of the top and bottom 14%, which apps cover.
  case story

  var size: Size {
    switch self {
    case .link: Size(width: 1_200, height: 630)
    case .square: Size(1_080)
    case .portrait: Size(width: 1_080, height: 1_350)
    case .story: Size(width: 1_080, height: 1_920)
    }
  }
}

/// Which part of an image a crop keeps. Start and end follow the reading direction.
public enum ImageAlignment: String, CaseIterable, Sendable {
  /// The middle.
  case center
  /// The top.
  case top
  /// The bottom.
  case bottom
  /// The side on which lines start.
  case start
  /// The side on which they end.
  case end
}
