import Glibc

/// Switches the calling thread to a UTF-8 locale for a while, for C libraries that read text in the locale's encoding.
package final class UTF8Locale {
  private let handle = newlocale(1 << LC_CTYPE, "C.UTF-8", nil)

  package init() {}

  deinit { if let handle { freelocale(handle) } }

  package func use(for body: () throws -> Void) rethrows {
    let previous = uselocale(handle)
    defer { uselocale(previous) }
    try body()
  }
}
