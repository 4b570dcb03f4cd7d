import RatingBase
import TabularIO

/// What each distinct cell of a column means, worked out once. A column of ratings or statuses has only a few.
final class CellCache<Meaning> {
  @exclusivity(unchecked) private var numbers = TextNumbers()
  @exclusivity(unchecked) private var meanings: [Meaning] = []

  /// - Parameter tag: Keeps equal cells apart that mean different things in their rows.
  @inline(__always)
  func meaning(of bytes: UnsafeRawBufferPointer, kind: Cell.Kind, tag: UInt64 = 0, make: (Cell) throws -> Meaning)
    rethrows -> Meaning
  {
    // A column whose cells all differ must not fill the memory.
    if meanings.count == 10_000 || numbers.count > meanings.count {
      numbers = TextNumbers()
      meanings = []
    }
    let number = numbers.number(of: bytes, tag: Int(truncatingIfNeeded: tag) &+ Int(kind.rawValue))
    if number == meanings.count { meanings.append(try make(Cell(bytes: bytes, kind: kind))) }
    return meanings[number]
  }
}

extension Result where Failure == RatingsmithError {
  /// For code that throws only errors about its input, whose outcome is to be cached.
  init(inputError body: () throws -> Success) {
    do { self = .success(try body()) } catch {
      self = .failure(error as? RatingsmithError ?? RatingsmithError("\(error)"))
    }
  }
}
