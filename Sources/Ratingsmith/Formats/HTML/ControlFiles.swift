import CWebFiles
import RatingLayout

/// The controls' style sheets and scripts: as the two files that linked controls share, and for one control to carry.
package enum ControlFiles {
  package struct File: Sendable {
    package let name: String
    package let mediaType: StaticString
    package let text: String
  }

  package static let shared = [
    File(
      name: "ratingsmith.css", mediaType: "text/css; charset=utf-8",
      text: styleSheet([ratingStyleSheet(), stepperStyleSheet()]).source + "\n"),
    File(
      name: "ratingsmith.js", mediaType: "text/javascript; charset=utf-8",
      text: script([ratingScript(), stepperScript()]).source + "\n"),
  ]

  static let forReadOnlyRating: HTML = "<style>\(styleSheet([]))</style>"
  static let forRating = elements(style: ratingStyleSheet(), script: ratingScript())
  static let forStepper = elements(style: stepperStyleSheet(), script: stepperScript())

  private static func elements(style: UnsafePointer<CChar>, script source: UnsafePointer<CChar>) -> HTML {
    "<style>\(styleSheet([style]))</style>\n<script>\(script([source]))</script>"
  }

  private static func styleSheet(_ files: [UnsafePointer<CChar>]) -> HTML {
    "\(each: ([controlsStyleSheet()] + files).map(HTML.init(webFile:)))"
  }

  /// Joins modules into one plain script, which needs no server and adds no global names.
  private static func script(_ modules: [UnsafePointer<CChar>]) -> HTML {
    let lines = ([controlsScript()] + modules).flatMap { HTML(webFile: $0).source.split(separator: "\n") }
    let body = lines.filter { !$0.hasPrefix("import ") }.map { $0.trimmingPrefix("export ") }
    return HTML(trusted: "(() => {\n\(body.joined(separator: "\n"))\n})();")
  }
}

extension HTML {
  /// An embedded style sheet or script, without its indentation and comment lines.
  package init(webFile: UnsafePointer<CChar>) {
    let lines = String(cString: webFile).utf8.split(separator: 10).map { Substring($0).trimmed }
    self.init(trusted: lines.filter { !$0.hasPrefix("//") && !$0.hasPrefix("/*") }.joined(separator: "\n"))
  }
}
