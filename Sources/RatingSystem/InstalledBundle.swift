import Glibc
import Synchronization

/// The fonts and data that the tarball and the wheel install beside the command. Scripts/distribution writes them.
package enum InstalledBundle {
  private static let adopted = Mutex<String?>(nil)

  /// The bundle's `share/ratingsmith`. Nil in a checkout, in the Debian package and in any other program.
  package static var dataFolder: String? { adopted.withLock { $0 } }

  /// Points the bundled libraries at the bundle's data, if the command is part of one. It changes the environment, so
  /// only the command may call it, and before any thread starts.
  package static func adopt() {
    guard let folder = adoptFonts(beside: "/proc/self/exe") else { return }

    // The system's plug-ins were built for its own GLib, and would bring that into the process beside ours.
    setenv("GDK_PIXBUF_MODULE_FILE", folder + "/image-loaders.cache", 1)
    setenv("GIO_MODULE_DIR", folder + "/no-modules", 1)
    unsetenv("GIO_EXTRA_MODULES")
    // Without a cache, fontconfig reads every font of the system at every start, which takes 0.1 s for Noto.
    if !canWriteUserCache, let cache = privateTemporaryFolder() { setenv("XDG_CACHE_HOME", cache, 1) }
  }

  /// Uses the bundle's fonts, if this command or shared library is part of one, and returns its data folder.
  package static func adoptFonts(beside binary: String) -> String? {
    guard let path = realpath(binary, nil) else { return nil }
    defer { free(path) }
    let folder = Files.split(String(cString: path)).folder + "/../share/ratingsmith"
    guard Files.isFile(folder + "/fonts/fonts.conf") else { return nil }
    adopted.withLock { $0 = folder }
    return folder
  }

  private static var canWriteUserCache: Bool {
    let variable = CurrentProcess.variable
    guard let cache = variable("XDG_CACHE_HOME") ?? variable("HOME").map({ $0 + "/.cache" }) else { return false }
    return access(Files.isFolder(cache) ? cache : Files.split(cache).folder, W_OK) == 0
  }

  /// Nil if someone else could write in it, since fontconfig trusts what it finds in a cache.
  private static func privateTemporaryFolder() -> String? {
    let folder = "\(Files.temporaryFolder)/ratingsmith-cache-\(geteuid())"
    var status = stat()
    mkdir(folder, 0o700)
    let isPrivate =
      lstat(folder, &status) == 0 && status.isFolder && status.st_uid == geteuid() && status.st_mode & 0o077 == 0
    return isPrivate ? folder : nil
  }
}
