import RatingLayout
import RatingOptions
import Ratingsmith

/// Finds the flags of a command line that certainly have no effect.
struct IdleFlags {
  private struct Rule {
    let keys: [String]
    var areSwitches = false
    let isIdle: Bool
    /// What follows "has no effect".
    let reason: String
  }

  private let given: GivenOptions
  private let kind: Kind
  private let formats: [Format]
  private let readsTable: Bool
  private let isRated: Bool

  /// - Parameters:
  ///   - invocation: The command line.
  ///   - kind: What it draws.
  ///   - formats: All that it may write.
  ///   - isRated: Whether every image is known to have a value.
  init(_ invocation: Invocation, kind: Kind, formats: [Format], isRated: Bool) {
    self.isRated = isRated
    readsTable = invocation.command == .batch || invocation.settings.contains { $0.has(key: "from") }
    given = GivenOptions(settings: invocation.settings, hasPlaceholders: readsTable)
    self.kind = kind
    self.formats = formats
  }

  /// Writes a line to standard error for each.
  func report() {
    let rules = commonRules + (kind == .rating || kind == .badge ? itemRules + labelRules : [])
    for rule in rules where rule.isIdle {
      for key in rule.keys where given.asksFor(key, isSwitch: rule.areSwitches) {
        Console.tell("ratingsmith: --\(key) has no effect \(rule.reason)")
      }
    }
  }

  /// Nil for another kind, and if the style is not known.
  private var badgeStyle: Badge.Style? { kind == .badge ? given.choice("style", or: .flat) : nil }
  private var mayBeWebsiteBadge: Bool { kind == .badge && badgeStyle?.isForWebsites != false }

  private var commonRules: [Rule] {
    let hasControl = formats.contains { $0.traits.needsControl }
    let isLossy = formats.contains(.jpeg) || !given.lacks("image", "template") && formats.contains { $0 != .png }
    let isFramed = kind.model is any Framed.Type
    let hasEmbed = given.asksFor("embed", isSwitch: false)
    return [
      Rule(keys: ["scale"], isIdle: !formats.contains { $0.traits.hasScale }, reason: "outside PNG, JPEG and WebP"),
      Rule(keys: ["quality"], isIdle: !isLossy, reason: "where nothing is compressed with loss"),
      Rule(keys: ["inline"], areSwitches: true, isIdle: !formats.contains(.svg), reason: "outside the svg format"),
      Rule(keys: ["field-name"], isIdle: !hasControl, reason: "outside an HTML control"),
      Rule(
        keys: ["live", "required", "linked"], areSwitches: true, isIdle: !hasControl, reason: "outside an HTML control"),
      Rule(keys: ["force"], areSwitches: true, isIdle: given.switchState("prune") != true, reason: "without --prune"),
      Rule(keys: ["link"], isIdle: !hasEmbed, reason: "without --embed"),
      Rule(
        keys: ["base-url"], isIdle: !hasEmbed && !given.asksFor("index", isSwitch: false), reason: "without --embed"),
      Rule(
        keys: ["align"], isIdle: !isFramed && given.lacks("width", "height"), reason: "without --width or --height"),
      Rule(
        keys: ["background-radius"], isIdle: !isFramed && !mayBeWebsiteBadge && given.lacks("background"),
        reason: "without --background"),
      Rule(
        keys: ["logo"], isIdle: kind == .card && given.text("style") == "overlay" && given.lacks("template"),
        reason: "on an overlay"),
      Rule(keys: ["frame", "padding"], isIdle: given.text("template") != nil, reason: "with --template"),
      Rule(keys: ["slots"], isIdle: given.lacks("template"), reason: "without --template"),
      Rule(keys: ["image-fit", "image-align"], isIdle: given.lacks("image"), reason: "without --image"),
      Rule(keys: ["bar-labels"], isIdle: given.text("aspect") != nil, reason: "with --aspect"),
      Rule(keys: ["aspect-style"], isIdle: given.lacks("aspect"), reason: "without --aspect"),
      Rule(keys: ["logo-color"], isIdle: given.lacks("logo", "score-logos"), reason: "without --logo"),
      Rule(keys: ["border-color"], isIdle: badgeStyle?.isForWebsites == false, reason: "outside a website badge"),
      Rule(keys: ["label-color"], isIdle: badgeStyle?.isForWebsites == true, reason: "in a website badge"),
    ]
  }

  private var itemRules: [Rule] {
    // Whatever a badge's style is, its items are plain like those of the classic one.
    let style: Rating.Style? = kind == .badge ? .classic : given.choice("style", or: .classic)
    let isStyle = { (styles: [Rating.Style]) in style.map(styles.contains) ?? false }
    let shape: Rating.Shape? = given.choice("shape")
    let off: Rating.OffStyle? = given.choice("off")
    let cutout: Rating.Cutout? = given.choice("cutout")
    let hasIcon = given.text("on-icon") != nil
    let hasNoOutline =
      off.map { $0 != .outline } ?? (given.lacks("off") && isStyle([.classic, .cutout, .simple, .tiles]))
    let hasNoPlate = cutout == .noPlate || given.lacks("cutout") && style != .cutout
    return [
      Rule(
        keys: ["large"], areSwitches: true, isIdle: style != nil && !isStyle([.standard, .accented]),
        reason: "outside the standard and accented styles"),
      Rule(
        keys: ["points", "inner-radius", "corner-radius"], isIdle: hasIcon || shape == .heart || shape == .circle,
        reason: hasIcon ? "with --on-icon" : "on a shape that is not a star"),
      Rule(
        keys: ["outline-width"], isIdle: hasIcon || hasNoOutline,
        reason: hasIcon ? "with --on-icon" : "without --off outline"),
      Rule(
        keys: ["plate-color"], isIdle: hasNoPlate && style != nil && style != .tiles,
        reason: "without --cutout or --style tiles"),
      Rule(keys: ["icon-colors"], isIdle: given.lacks("on-icon", "logo", "score-logos"), reason: "without an icon"),
    ]
  }

  private var labelRules: [Rule] {
    // A batch can find counts in its table, which show-count alone then draws.
    let mayBeCompact = kind == .rating && [nil, .compact].contains(given.choice("style", or: Rating.Style.classic))
    let hasCountPlaceholder = given.settings.contains { Placeholder.usesCount($0.value) }
    let showsTableCount =
      mayBeCompact || mayBeWebsiteBadge || hasCountPlaceholder
      || !given.lacks("show-count", "no-show-count", "count-format")
    let hasNoCount = given.lacks("count") && !(readsTable && showsTableCount)
    let showsNoCount = hasNoCount || given.switchState("show-count") == false && !hasCountPlaceholder
    // An unrated image may say so in a label.
    let hasNoLabel =
      kind == .rating && isRated && !mayBeCompact && showsNoCount
      && given.lacks("label", "show-value", "no-show-value", "show-score", "no-show-score")
      && given.lacks("leading-format", "trailing-format")
    return [
      Rule(
        keys: ["count-style", "count-ceiling", "count-format"], isIdle: showsNoCount, reason: "unless a count is shown"),
      Rule(keys: ["label-gap"], isIdle: hasNoLabel, reason: "without a label"),
    ]
  }
}
