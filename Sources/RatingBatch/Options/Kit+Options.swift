import RatingLayout
import RatingOptions

extension Kit {
  /// What a kit writes. The model sets the look of the images.
  public struct Options: Sendable {
    /// What the assets are for.
    public var platform: Platform
    /// Whether to write vectors instead of PNGs, for Xcode or Android.
    public var isVector: Bool
    /// The distance between values. By default it is 0.5.
    public var step: Double?
    /// What file and class names start with. By default it is `rating`.
    public var prefix: String?
    /// Whether to replace a sprite that this kit did not write.
    public var overwrites = false

    /// Creates options for a kit that replaces only its own files.
    public init(platform: Platform = .web, isVector: Bool = false, step: Double? = nil, prefix: String? = nil) {
      self.platform = platform
      self.isVector = isVector
      self.step = step
      self.prefix = prefix
    }
  }

  /// Creates a kit that draws `model` at every value of its scale. It checks the options.
  ///
  /// - Parameters:
  ///   - destination: A directory, or a `.zip` or `.tar` file.
  ///   - model: The kind and the look of every image. It must show a rating. Nil draws the default stars.
  ///   - options: What to write.
  /// - Throws: `RatingsmithError` if an option is invalid.
  @_disfavoredOverload
  public init(to destination: String, model: (any Drawable)? = nil, options: Options = Options()) throws {
    let model = try model?.requireConfigurable()
    let settings = [Setting](skippingNil: [
      "for": options.platform.rawValue, "vector": options.isVector.flagText, "step": options.step?.plain,
      "name": options.prefix, "overwrite": options.overwrites.flagText,
    ])
    try self.init(to: destination, settings: (model?.kindSettings ?? []) + settings, model: model)
  }
}
