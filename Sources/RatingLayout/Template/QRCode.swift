import StarGeometry

/// The modules of a QR code, without its quiet zone.
package struct QRCode {
  /// The width of the blank border that ISO/IEC 18004 requires, in modules.
  private static let quietZoneWidth = 4

  private let width: Int
  /// Row by row; true is dark.
  private let modules: [Bool]

  package init(width: Int, modules: [Bool]) {
    self.width = width
    self.modules = modules
  }

  /// Returns the code and its quiet zone on a white square of `side` pixels.
  ///
  /// - Parameters:
  ///   - side: The length of the square's sides.
  ///   - color: Used for the modules if its contrast with white is at least 4.5:1. Otherwise they are black.
  func makeScene(side: Double, color: RGBA?) -> Scene {
    let exactModuleSize = side / Double(width + 2 * Self.quietZoneWidth)
    // Whole pixels keep the modules sharp, unless rounding would shrink them by over a tenth.
    let wholeModuleSize = exactModuleSize.rounded(.down)
    let moduleSize = wholeModuleSize >= 0.9 * exactModuleSize ? wholeModuleSize : exactModuleSize
    let exactMargin = (side - Double(width) * moduleSize) / 2
    let margin = moduleSize == wholeModuleSize ? exactMargin.rounded(.down) : exactMargin
    let opaqueColor = color?.over(Color.white.light)
    let moduleColor = opaqueColor.flatMap { $0.contrast(with: Color.white.light) >= 4.5 ? Color($0) : nil } ?? .black
    let nodes: [Node] = [
      .fill(Figure(.rectangle(Rect(size: Size(side)))), at: .zero, .white),
      .fill(Figure(makePath().scaled(by: moduleSize)), at: Point(x: margin, y: margin), moduleColor),
    ]
    var scene = Scene(size: Size(side), nodes: nodes, accessibleText: "", appearance: .light)
    scene.qrModuleSize = moduleSize
    return scene
  }

  /// Returns one path with a rectangle for each horizontal run of dark modules. Separate fills would leave seams.
  private func makePath() -> Path {
    var path = Path()
    for row in 0..<width {
      for run in modules[row * width..<(row + 1) * width].split(separator: false) {
        let left = Double(run.startIndex - row * width)
        let right = left + Double(run.count)
        let top = Double(row)
        path.elements += [
          .move(Point(x: left, y: top)), .line(Point(x: right, y: top)), .line(Point(x: right, y: top + 1)),
          .line(Point(x: left, y: top + 1)), .line(Point(x: left, y: top)),
        ]
      }
    }
    return path
  }
}
