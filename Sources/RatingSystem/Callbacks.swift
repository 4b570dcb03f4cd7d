/// Lends a C library's callback the object that was given to the library as its context.
///
/// The caller of the library keeps the object alive, so its references need not be counted. A parser calls back for
/// every cell, and counting took a tenth of the time of reading a table.
@inlinable @inline(__always) @discardableResult
package func withObject<Object: AnyObject, Result>(
  at context: UnsafeMutableRawPointer?, as _: Object.Type, _ body: (Object) -> Result
) -> Result? {
  guard let context else { return nil }
  return Unmanaged<Object>.fromOpaque(context)._withUnsafeGuaranteedRef(body)
}

extension Array where Element: AnyObject {
  /// Visits each object without counting references to it, since the array keeps it alive. It is for loops that run
  /// once for each row of a table.
  @inlinable @inline(__always) package func forEachObject(_ body: (Element) throws -> Void) rethrows {
    try withUnsafeBytes { bytes in
      for object in bytes.assumingMemoryBound(to: Unmanaged<Element>.self) { try object._withUnsafeGuaranteedRef(body) }
    }
  }
}
