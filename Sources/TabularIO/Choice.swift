import RatingBase

/// Something that speaks for a candidate.
struct Clue {
  /// Completes "chosen because it …".
  let reason: String
  let strength: Int

  init(_ reason: String, _ holds: Bool) { self.init(reason, strength: holds ? 1 : 0) }

  init(_ reason: String, strength: Int) {
    self.reason = reason
    self.strength = strength
  }
}

/// A sheet, list, separator or column that could be the one that is meant.
struct Candidate<Subject> {
  let subject: Subject
  /// As the user would write it in an option.
  let name: String
  /// The same clues for every candidate of a choice, the weightiest first. A clue counts only where all before it tie.
  let evidence: [Clue]

  fileprivate var strengths: [Int] { evidence.map(\.strength) }
}

/// Candidates in the order of their evidence.
struct Choice<Subject> {
  /// The likeliest first, and equals in the order in which they were given.
  let candidates: [Candidate<Subject>]

  init(_ candidates: [Candidate<Subject>]) {
    self.candidates = candidates.sorted { $1.strengths.lexicographicallyPrecedes($0.strengths) }
  }

  /// The candidates that no other beats.
  var leaders: [Candidate<Subject>] { Array(candidates.prefix { $0.strengths == candidates[0].strengths }) }

  /// For a choice that cannot make a rating wrong, and so may go to the first of equals.
  var firstLeader: Subject? { candidates.first?.subject }

  /// Nil if there is no candidate. If several are best, it throws an ambiguity error that suggests each as `sheet`.
  ///
  /// - Parameters:
  ///   - noun: What the candidates are, such as "list".
  ///   - preferred: Further suggestions, which come first.
  func winner(noun: String, preferred: [Suggestion] = []) throws -> Subject? {
    guard leaders.count > 1 else { return firstLeader }
    throw RatingsmithError(
      ambiguity: "the rows could be in the \(noun) \(Self.list(leaders, with: "or"))",
      suggestions: preferred + leaders.map { Suggestion(["sheet": $0.name]) })
  }

  /// For the summary: what else would have fitted, and why it lost. Empty if there was only the winner.
  func remark(option: String) -> Hint {
    guard candidates.count > 1 else { return "" }
    let decisive = zip(candidates[0].evidence, candidates[1].evidence).first { $0.strength != $1.strength }
    let reason = decisive.map { "it \($0.0.reason); " } ?? ""
    return " (\(reason)\(Self.list(candidates.dropFirst(), with: "and")) would also fit; choose with \(option: option))"
  }

  private static func list(_ candidates: some Collection<Candidate<Subject>>, with conjunction: String) -> String {
    (candidates.prefix(6).map(\.name.quoted) + (candidates.count > 6 ? ["others"] : [])).listed(with: conjunction)
  }
}
