import Glibc
import RatingBase
import RatingSystem

// The C interface of libratingsmith.so, which the Python module calls.

/// Tells the library its own path, beside which a bundle keeps its fonts. Call it once, before anything else.
@_cdecl("ratingsmith_start")
public func start(libraryPath: UnsafePointer<CChar>) {
  _ = InstalledBundle.adoptFonts(beside: String(cString: libraryPath))
  ForkGuard.install(resetChild: { ImageRequest.replaceRenderer() })
}

/// Performs one operation. Any number of threads may call it at once.
///
/// - Parameters:
///   - request: A zero-terminated JSON object, as `Request` describes it.
///   - payload: The contents of the request's attachments, concatenated. It is nil if there are none.
/// - Returns: Zero-terminated text that is valid until this thread's next call: a JSON object and, after a line feed, any
///   SVG. The object of a failure has only the member `error`.
@_cdecl("ratingsmith_call")
public func call(request: UnsafePointer<CChar>, payload: UnsafeRawPointer?) -> UnsafeRawPointer? {
  ThreadSession.current.respond(to: UnsafeRawBufferPointer(start: request, count: strlen(request)), payload: payload)
}

/// Frees the `address` of a file in a response.
@_cdecl("ratingsmith_free")
public func release(address: UnsafeMutableRawPointer?) { free(address) }
