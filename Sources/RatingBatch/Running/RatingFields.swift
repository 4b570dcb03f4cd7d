import RatingLayout

extension JSONWriter {
  /// Writes the members that the manifest and the index share.
  mutating func write(ratingOf row: DrawnRow, alt: String) {
    write(valueOf: row)
    write(sizeOf: row.picture, alt: alt)
  }

  /// Writes the title and the label, which only an index has.
  mutating func write(title: String, labelOf picture: RenderedPicture) {
    write(key: "title", string: title)
    write(key: "label")
    if let label = picture.printed?.label { write(string: label) } else { write(literal: "null") }
  }

  mutating func write(valueOf row: DrawnRow) {
    let picture = row.picture
    write(key: "value")
    write(value: picture.value.number)
    write(key: "max")
    write(value: picture.value.maximum)
    write(key: "count")
    write(number: row.entry.value.count)
    if let distribution = row.entry.value.distribution, !distribution.isOfShares {
      write(key: "distribution")
      beginObject()
      for (level, count) in distribution.levels {
        write(escapedKey: level == level.rounded() ? String(Int(level)) : level.plain)
        write(number: count)
      }
      endObject()
    }
    if !picture.aspects.isEmpty {
      write(key: "aspects")
      beginObject()
      for aspect in picture.aspects {
        write(escapedKey: aspect.name)
        write(value: aspect.value)
      }
      endObject()
    }
  }

  mutating func write(sizeOf picture: RenderedPicture, alt: String) {
    write(key: "alt", string: alt)
    write(key: "width")
    write(length: picture.size.width)
    write(key: "height")
    write(length: picture.size.height)
  }

  private mutating func write(value: FixedPoint?) { write(number: value?.units, decimalPlaces: FixedPoint.places) }
}
