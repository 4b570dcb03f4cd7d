import StarGeometry
import Testing

struct GeometryTests {
  static let shapes: [Region] = [
    Star(cornerRadius: 0.24).region(in: Size(24)), Star(cornerRadius: 0).region(in: Size(24)),
    Star(points: 8, cornerRadius: 1).region(in: Size(24)),
    SoftStar(cornerRadius: 1.44).region(in: Rect(size: Size(24))),
    .heart(in: Rect(size: Size(24))), .circle(in: Rect(size: Size(24))),
  ]

  @Test(arguments: [
    (Size(50), Star(cornerRadius: 1), [24.0123, 4.8436, 25.9877, 4.8436, 29.2901, 20.2188, 30.5991, 21.1699]),
    (
      Size(width: 25, height: 30), Star(cornerRadius: 0.25),
      [12.2531, 5.2109, 12.7469, 5.2109, 14.8950, 12.8594, 15.2223, 13.0972]
    ),
    (
      Size(150), Star(cornerRadius: 2, isInCircle: true),
      [73.0246, 7.1871, 76.9754, 7.1871, 88.8702, 53.1565, 91.4882, 55.0587]
    ),
    (
      Size(100), Star(points: 6, cornerRadius: 3),
      [47.0369, 4.5307, 52.9631, 4.5307, 56.0164, 34.7251, 60.2202, 37.1522]
    ),
  ])
  func firstTipAndValley(cell: Size, star: Star, expected: [Double]) {
    let edges = star.region(in: cell).contours[0]
    let found = [edges[0].start, edges[0].end, edges[2].start, edges[2].end].flatMap { [$0.x, $0.y] }
    #expect(zip(found, expected).allSatisfy { abs($0 - $1) < 0.001 })
    #expect(edges.count == 4 * star.points)
  }

  @Test func circleHasItsAreaAndInset() {
    let circle = Region.circle(in: Rect(size: Size(20)))
    #expect(abs(circle.area - 100 * .pi) < 1e-6)
    #expect(abs(circle.inset(by: 3).area - 49 * .pi) < 1e-3)
    #expect(circle.inset(by: 11).isEmpty)
  }

  @Test func softStarFillsItsFrameWithTheGivenFillets() throws {
    let star = Self.shapes[3]
    #expect(abs(star.bounds.width - 24) < 1e-6 && star.bounds.height <= 24)
    guard case .arc(let tip) = star.contours[0][0] else { throw CancellationError() }
    #expect(abs(tip.radius - 1.44) < 0.001)
  }

  @Test(arguments: shapes) func partsAddUpToTheWhole(shape: Region) {
    for x in stride(from: -1.0, through: 25, by: 0.25) {
      let (left, right) = (shape.part(.left, ofX: x), shape.part(.right, ofX: x))
      #expect(abs(left.area + right.area - shape.area) < 1e-5)
      #expect(left.bounds.maxX < x + 1e-5 && right.bounds.minX > x - 1e-5)
    }
  }

  @Test(arguments: shapes) func overlapsStayInsideTheShape(shape: Region) {
    for x in stride(from: 0.3, to: 24, by: 0.37) {
      for side in [Side.left, .right] {
        let corners = shape.part(side, ofX: x, underlap: 1).contours.joined().map(\.start)
        #expect(corners.allSatisfy { shape.contains($0) || shape.distanceToBoundary(from: $0) < 1e-5 })
      }
    }
  }

  @Test(arguments: shapes) func segmentsFollowTheOutline(shape: Region) {
    var (current, first) = (Point.zero, Point.zero)
    for segment in shape.segments {
      switch segment {
      case .move(let point): (current, first) = (point, point)
      case .line(let end):
        #expect(shape.distanceToBoundary(from: (current + end) * 0.5) < 1e-9)
        current = end
      case .curve(let end, let first, let second):
        let quarter = (current * 27 + first * 27 + second * 9 + end) * (1.0 / 64)
        #expect(shape.distanceToBoundary(from: quarter) < 2e-4)
        current = end
      case .close: #expect((current - first).length < 1e-8)
      }
    }
    #expect(shape.segments.last == .close)
  }

  @Test(arguments: shapes) func insetKeepsItsDistance(shape: Region) {
    let inset = shape.inset(by: 1.5)
    #expect(inset.area > 10 && inset.area < shape.area)
    #expect(abs(inset.clearance(inside: shape) - 1.5) < 0.01)
  }

  @Test(arguments: shapes) func areaCutHoldsItsShare(shape: Region) {
    for share in [0.1, 0.37, 0.5, 0.9] {
      let x = shape.x(holding: share)
      #expect(abs(shape.part(.left, ofX: x).area / shape.area - share) < 0.001)
    }
  }
}
