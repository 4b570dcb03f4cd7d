extension Region {
  /// A heart as large as `frame` allows: two round lobes, each running smoothly into a gently curved flank.
  public static func heart(in frame: Rect) -> Region {
    let lobeRadius = 0.275
    let lobeCenter = Point(x: 0.5 - lobeRadius, y: 0)
    let flankRadius = 1.6
    let notchAngle = -acos(-lobeCenter.x / lobeRadius)
    let joinAngle = Double.pi / 6
    let flankCenter = lobeCenter - Point(length: flankRadius - lobeRadius, angle: joinAngle)
    let tipAngle = acos(-flankCenter.x / flankRadius)
    let right = [
      Arc(center: lobeCenter, radius: lobeRadius, startAngle: notchAngle, sweep: joinAngle - notchAngle),
      Arc(center: flankCenter, radius: flankRadius, startAngle: joinAngle, sweep: tipAngle - joinAngle),
    ]
    let left = right.reversed().map { arc in
      Arc(
        center: Point(x: -arc.center.x, y: arc.center.y), radius: arc.radius,
        startAngle: .pi - arc.endAngle, sweep: arc.sweep)
    }
    return Region(joining: right + left).fitted(to: frame)
  }
}
