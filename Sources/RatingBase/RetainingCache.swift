/// A cache that keeps everything that the current image uses, whatever it costs, and earlier values within a budget.
package struct RetainingCache<Value> {
  private struct Entry {
    let value: Value
    let cost: Int
    var lastImageIndex: Int
  }

  private let budget: Int
  private var entries: [UInt64: Entry] = [:]
  private var totalCost = 0
  private var imageIndex = 0

  package init(budget: Int) { self.budget = budget }

  /// Allows the values that have been used so far to be evicted.
  package mutating func beginImage() { imageIndex += 1 }

  /// Returns the cached value for `key`, or else the one that `make` returns.
  package mutating func getValue(for key: UInt64, cost: (Value) -> Int, make: () throws -> Value) rethrows -> Value {
    if let entry = entries[key] {
      entries[key]?.lastImageIndex = imageIndex
      return entry.value
    }
    if totalCost > budget {
      // What the previous image used is kept too if it fits, since every image may share it.
      let recentCost = entries.values.reduce(0) { $0 + ($1.lastImageIndex >= imageIndex - 1 ? $1.cost : 0) }
      let oldestIndex = recentCost <= budget ? imageIndex - 1 : imageIndex
      entries = entries.filter { $0.value.lastImageIndex >= oldestIndex }
      totalCost = entries.values.reduce(0) { $0 + $1.cost }
    }
    let value = try make()
    entries[key] = Entry(value: value, cost: cost(value), lastImageIndex: imageIndex)
    totalCost += cost(value)
    return value
  }
}
