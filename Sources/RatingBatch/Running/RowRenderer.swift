import RatingImport
import RatingLayout
import RatingOptions
import RatingSystem
import Ratingsmith
import StarGeometry

/// One rendition of a picture.
struct RenderedFile {
  /// Nil if the file in the output directory is up to date, and so was not encoded.
  let bytes: [UInt8]?
  let fingerprint: Fingerprint
}

/// A row's picture in every rendition, with what the manifest says of it.
final class RenderedPicture: Sendable {
  let value: ShownValue
  let alt: String
  let size: Size
  let aspects: [(name: String, value: FixedPoint?)]
  let omissions: Set<Omission>
  /// Nil unless the batch asks for an index or JSON-LD.
  let printed: PrintedRating?
  let anonymousAlt: String?
  let sceneHash: UInt64
  let files: [RenderedFile]
  let hasOwnDPI: Bool
  /// Nil unless the batch writes one PDF of all its images.
  let page: DocumentPage?

  init(_ layout: Layout, printed: PrintedRating?, sceneHash: UInt64, files: [RenderedFile], page: DocumentPage?) {
    self.page = page
    hasOwnDPI = layout.scene.dpi != nil
    self.sceneHash = sceneHash
    (self.printed, anonymousAlt) = (printed, layout.anonymousText)
    value = layout.value
    alt = layout.scene.accessibleText
    size = layout.scene.size
    (aspects, omissions) = (layout.aspects, layout.omissions)
    self.files = files
  }
}

/// The pictures that rows have had lately, shared between threads so that identical ones are drawn once.
final class PictureCache: Sendable {
  /// The budget is in bytes.
  let pictures = Monitor(BoundedCache<RowPlan.Content, RenderedPicture>(budget: 8_000_000))
  /// What `width max` stands for, once a row has needed it.
  let widestWidth = Monitor<Double?>(nil)
}

/// The workers that no thread uses at present. The outputs of a project share them, with their fonts and caches.
final class IdleWorkers: Sendable {
  let workers = Monitor<[Worker]>([])
}

/// Draws rows on one thread.
final class RowRenderer {
  /// Returns the fingerprint of a row's file if that is up to date, given the hash of the row's scene.
  typealias Verification = (UInt64, Rendition) -> Fingerprint?

  private let plan: RowPlan
  private let renditions: [Rendition]
  private let isDryRun: Bool
  private let cache: PictureCache
  private let idleWorkers: IdleWorkers
  private let worker: Worker
  private let base: any Configurable

  init(plan: RowPlan, renditions: [Rendition], isDryRun: Bool, cache: PictureCache, idleWorkers: IdleWorkers) throws {
    self.idleWorkers = idleWorkers
    worker = idleWorkers.workers.update { $0.popLast() } ?? Worker()
    self.plan = plan
    self.renditions = renditions
    self.isDryRun = isDryRun
    self.cache = cache
    base = try plan.makeFixedSubject()
  }

  deinit { idleWorkers.workers.update { [worker] in $0.append(worker) } }

  /// Finds what is wrong with the options whatever the row, so that it is said once, before anything is written.
  func checkOptions(sampleRows: some Sequence<Int>) throws {
    try base.validate()
    guard plan.hasTemplatedOptions else {
      _ = try draw(base)
      return
    }
    var errors: [RatingsmithError] = []
    for index in sampleRows {
      do {
        _ = try picture(ofRow: index)
        return
      } catch let error as RatingsmithError { errors.append(error) }
    }
    if let first = errors.first, errors.allSatisfy({ $0 == first }),
      plan.options.fixedSettings.contains(where: { $0.key == first.option })
    {
      throw first
    }
    do { _ = try draw(base) } catch let error as RatingsmithError { if errors.contains(error) { throw error } }
  }

  func picture(ofRow index: Int, verify: Verification = { _, _ in nil }) throws -> (
    picture: RenderedPicture, entry: RatingTable.Entry
  ) {
    let entry = try plan.table.entry(at: index)
    let key = plan.content(of: entry)
    // Products with many reviews hardly ever look alike, and keeping their pictures costs a tenth of an SVG's time.
    let isCached = key.value.count ?? key.value.distribution?.reviewCount ?? 0 < 100
    if isCached, let cached = cache.pictures.update({ $0[key] }),
      zip(cached.files, renditions).allSatisfy({ $0.bytes != nil || verify(cached.sceneHash, $1) == $0.fingerprint })
    {
      return (cached, entry)
    }
    do {
      let picture = try draw(plan.subject(key, fixed: base), verify: verify)
      let cost = picture.files.reduce(512 + (picture.page?.byteCount ?? 0)) { $0 + ($1.bytes?.count ?? 0) }
      if isCached { cache.pictures.update { $0.store(picture, for: key, cost: cost) } }
      return (picture, entry)
    } catch let error as RatingsmithError {
      throw plan.locate(error)
    }
  }

  /// The width of the widest image of the whole table, so that shards agree. Rows that fail are reported elsewhere.
  private func measureWidestRow() -> Double {
    (0..<plan.table.count).reduce(1) { widest, index in
      let layout = try? worker.layouter.layout(plan.subject(plan.content(of: plan.table.entry(at: index)), fixed: base))
      return max(widest, layout?.scene.size.wholePixels().width ?? 0)
    }
  }

  private func draw(_ subject: any Subject, verify: Verification = { _, _ in nil }) throws -> RenderedPicture {
    var subject = subject
    if subject.presentation.takesWidestWidth {
      subject.presentation.width = cache.widestWidth.update { width in
        width = width ?? measureWidestRow()
        return width
      }
    }
    let layout = try worker.layouter.layout(subject, withControl: renditions.contains { $0.format.traits.needsControl })
    let sceneHash = layout.scene.computeHash()
    let files = try renditions.map { rendition in
      if let fingerprint = verify(sceneHash, rendition) { return RenderedFile(bytes: nil, fingerprint: fingerprint) }
      let bytes = try encode(layout, as: rendition)
      return RenderedFile(
        bytes: bytes,
        fingerprint: bytes.withUnsafeBytes { Fingerprint(sceneHash: sceneHash, rendition: rendition, bytes: $0) })
    }
    let printed = plan.markup == nil ? nil : try layout.printedRating()
    let page = plan.makesPages && !isDryRun ? try worker.makePDFPage(of: layout.scene) : nil
    return RenderedPicture(layout, printed: printed, sceneHash: sceneHash, files: files, page: page)
  }

  private func encode(_ layout: Layout, as rendition: Rendition) throws -> [UInt8] {
    // A dry run skips encoding, since an image can then only fail by being too large. A control can fail in other
    // ways, so it is still written.
    guard isDryRun || plan.makesPages, !rendition.format.traits.needsControl else {
      return try worker.bytes(of: layout, as: rendition.format, scale: rendition.scale)
    }
    if rendition.format.traits.hasScale {
      _ = try Limits.standard.pixelSize(of: layout.scene, scale: layout.scene.getPixelScale(for: rendition.scale))
    }
    return []
  }
}
