import CPango
import RatingSystem
import Synchronization

/// Starts fontconfig and Pango, which is half of the time that one labelled image takes in a new process.
package enum FontLibraries {
  private static let ownsProcess = Atomic(false)

  /// Reading fontconfig's files takes as long as loading Pango, so another thread does it meanwhile.
  private static let start = Result {
    try fontconfig.require()
    let reader = try? SystemThread(readConfiguration)
    if reader == nil { readConfiguration() }
    defer { reader?.join() }
    try pango.require()
    try cairo.require()
    try harfbuzz.require()
    try glib.require()
  }

  /// Lets the configuration of the whole process be set, which a program may do and a library must not.
  package static func claimProcess() { ownsProcess.store(true, ordering: .relaxed) }

  static func require() throws { try start.get() }

  @Sendable private static func readConfiguration() {
    if let config = BundledFonts.makeConfiguration() {
      // A bundle has its own copy of fontconfig, so this changes nothing for the rest of the process.
      _ = fontconfig.ConfigSetCurrent(config)
      fontconfig.ConfigDestroy(config)
    } else if ownsProcess.load(ordering: .relaxed) {
      // Left to itself, fontconfig also parses the dozens of files that are installed but not switched on.
      let config = fontconfig.ConfigCreate()
      if fontconfig.ConfigParseAndLoad(config, nil, FcTrue) != 0, hasCacheFolder(config) {
        _ = fontconfig.ConfigSetCurrent(config)
      }
      fontconfig.ConfigDestroy(config)
    }
    _ = fontconfig.Init()
  }

  /// Without one, every font would be opened at every start.
  private static func hasCacheFolder(_ config: OpaquePointer?) -> Bool {
    let folders = fontconfig.ConfigGetCacheDirs(config)
    defer { fontconfig.StrListDone(folders) }
    return fontconfig.StrListNext(folders) != nil
  }
}
