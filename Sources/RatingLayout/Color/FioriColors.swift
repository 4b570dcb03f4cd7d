/// The colours of SAP Fiori's palette that its rating control and its stepper use.
package enum FioriColors {
  package static let tint = Color(light: 0x0070F2, dark: 0x4DB1FF)
  package static let primaryLabel = Color(light: 0x223548, dark: 0xF5F6F7)
  package static let tertiaryLabel = Color(light: 0x5B738B, dark: 0xA9B4BE)
}
