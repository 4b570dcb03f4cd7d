/// The properties that options set, by key, where the name is not simply the key in camel case.
enum PropertyNames {
  /// Also for the kinds that hold a rating.
  static let ofRating = ofPresentation.merging([
    "min": "ratingBounds.lowerBound", "max": "ratingBounds.upperBound", "items": "itemCount", "count": "reviewCount",
    "off": "offStyle", "tint": "setTint", "count-ceiling": "reviewCountCeiling", "spacing": "interItemSpacing",
    "leading-format": "leadingLabelFormat", "trailing-format": "trailingLabelFormat", "wrap": "wrapsRatingItems",
    "items-per-row": "maxItemsPerWrapRow", "icon-colors": "iconColoring", "count-format": "reviewCountFormat",
  ]) { $1 }

  static let ofStepper = ofPresentation.merging([
    "min": "minimumValue", "max": "maximumValue", "step": "stepValue", "hint": "hintText",
  ]) { $1 }

  private static let ofPresentation = [
    "alt": "accessibilityLabel", "font": "text.typeface", "font-size": "text.size", "font-weight": "text.weight",
  ]
}
