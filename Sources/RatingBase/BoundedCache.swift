/// A cache that never holds more than its budget. When it is full it drops everything, so a look-up never has to record
/// which entries were used recently.
@usableFromInline
package struct BoundedCache<Key: Hashable, Value> {
  @usableFromInline var values: [Key: Value] = [:]
  @usableFromInline var spent = 0
  @usableFromInline let budget: Int

  /// The budget is in the unit of the costs: entries, unless the caller says otherwise.
  package init(budget: Int) {
    self.budget = budget
  }

  @inlinable package subscript(key: Key) -> Value? { values[key] }

  @inlinable package mutating func store(_ value: Value, for key: Key, cost: Int = 1) {
    guard cost <= budget else { return }
    if spent > budget - cost {
      values.removeAll(keepingCapacity: true)
      spent = 0
    }
    if values.updateValue(value, forKey: key) == nil { spent += cost }
  }

  /// The cached value, or else the one that `make` returns.
  @inlinable package mutating func value(
    for key: Key, cost: (Value) -> Int = { _ in 1 }, make: () throws -> Value
  ) rethrows -> Value {
    if let cached = values[key] { return cached }
    let made = try make()
    store(made, for: key, cost: cost(made))
    return made
  }
}

extension BoundedCache: Sendable where Key: Sendable, Value: Sendable {}
