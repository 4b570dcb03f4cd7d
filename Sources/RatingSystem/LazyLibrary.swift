import RatingBase

/// A C library that is opened when it is first needed. Keep one in a global constant, and call `require()` before
/// making the first of its handles. Its functions are then members: `cairo.save(handle)` calls `cairo_save`.
@usableFromInline @dynamicMemberLookup
package struct LazyLibrary<API>: @unchecked Sendable {
  @usableFromInline package var functions: API
  private let failure: RatingsmithError?

  /// - Parameters:
  ///   - empty: The shim's struct of function pointers.
  ///   - debianPackage: What to suggest if the library is missing.
  ///   - load: The shim's function that fills the struct.
  package init(_ empty: API, debianPackage: String, load: (UnsafeMutablePointer<API>) -> UnsafePointer<CChar>?) {
    functions = empty
    failure = load(&functions).map {
      RatingsmithError(String(cString: $0), hint: "Install \(debianPackage).", kind: .system, code: .missingLibrary)
    }
  }

  package var isAvailable: Bool { failure == nil }

  package func require() throws { if let failure { throw failure } }

  @inlinable @inline(__always)
  package subscript<Function>(dynamicMember name: KeyPath<API, Function?>) -> Function {
    guard let function = functions[keyPath: name] else { preconditionFailure("a library was used without require()") }
    return function
  }
}
