import Foundation
import RatingLayout
import RatingSystem
import Ratingsmith
import StarGeometry
import Testing

struct StepperTests {
  @Test func defaults() {
    var stepper = Stepper()
    #expect([stepper.value, stepper.minimumValue, stepper.maximumValue, stepper.stepValue] == [0, 0, 100, 1])
    #expect(stepper.isEditable && !stepper.isTrackingLiveChanges && !stepper.canDecrement)
    stepper.minimumValue = 2.5
    #expect(stepper.value == 2.5)
  }

  @Test func stepsAreExactAndClamp() {
    var stepper = Stepper()
    let seen = Monitor([Double]())
    (stepper.stepValue, stepper.maximumValue) = (0.1, 0.35)
    stepper.onChangeHandler = { value in seen.update { $0.append(value) } }
    for _ in 0..<6 { stepper.increment() }
    stepper.decrement()
    stepper.value = 0.25
    #expect(seen.update { $0 } == [0.1, 0.2, 0.3, 0.35, 0.25])
  }

  @Test func typing() {
    var stepper = Stepper(5)
    stepper.type("7")
    stepper.commit("seven")
    #expect(stepper.value == 5)
    stepper.commit("700")
    #expect(stepper.value == 100)
    stepper.isTrackingLiveChanges = true
    stepper.type("7,5")
    #expect(stepper.value == 7.5)
    stepper.maximumValue = 5_000
    stepper.commit("1,500")
    #expect(stepper.value == 1_500)
  }

  @Test func disabledDoesNotChange() {
    var stepper = Stepper(5)
    stepper.isEditable = false
    stepper.increment()
    stepper.commit("9")
    #expect(stepper.value == 5 && !stepper.isEnabled && stepper.state == .disabled)
  }

  @Test func attributesApplyByState() throws {
    var stepper = Stepper(5, title: "Quantity")
    stepper.setAttributes(TextStyle(color: .purple), for: .border, state: .highlighted)
    stepper.setAttributes(TextStyle(size: 20, color: .red), for: .title)
    #expect(try !Worker().layouter.layout(stepper).scene.fillColors.contains(.purple))
    stepper.state = .highlighted
    let scene = try Worker().layouter.layout(stepper).scene
    #expect(scene.fillColors.contains(.purple) && scene.texts[0].size == 20 && scene.texts[0].color == .red)
  }

  @Test func aButtonFadesAtItsEnd() throws {
    #expect(try scene("stepper 0").size == Size(width: 136, height: 44))
    #expect(try scene("stepper 0").fillColors.suffix(2).map(\.light.packed) == [0x5B73_8B5E, 0x0070_F2FF])
  }

  @Test(arguments: [
    ("--step 0", "must be above 0"), ("--min 9 --max 8", "above the maximum"), ("--max 4", "outside 0 to 4"),
  ])
  func errors(options: String, expected: String) {
    #expect(failure { try svg("stepper 5 \(options)") }.contains(expected))
  }
}
