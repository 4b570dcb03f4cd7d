import RatingLayout

extension FormatTraits {
  static let html = FormatTraits(
    fileExtensions: ["html", "htm"], mediaType: nil, content: .control, reach: .nowhere, isBinary: false,
    isCompressed: false, isSlow: true
  ) { layout, _, worker, output in
    let writer = { (presentation: Presentation, scene: Scene) in
      ControlWriter(layouter: worker.layouter, svg: worker.svgWriter, presentation: presentation, scene: scene)
    }
    switch layout.control {
    case .rating(let control):
      let writer = writer(control.rating.presentation, control.initial.scene)
      let isReadOnly = control.rating.style.isReadOnly
      let html = try isReadOnly ? writer.html(forReadOnly: control, image: layout.scene) : writer.html(for: control)
      output.append(string: html.source)
    case .stepper(let stepper, let resting):
      output.append(string: try writer(stepper.presentation, resting.scene).html(for: stepper, resting: resting).source)
    case nil:
      throw RatingsmithError(
        "html requires a rating or a stepper, since only those are form controls",
        hint: "Use svg or png, or draw a rating.", option: "format")
    }
  }
}
