// swift-tools-version:6.2
import PackageDescription

/// A Debian library, reached through the shim in Sources/CLibraries.
func systemLibrary(_ name: String, pkgConfig: String? = nil, apt: String) -> Target {
  .systemLibrary(name: name, path: "Sources/CLibraries/\(name)", pkgConfig: pkgConfig, providers: [.apt([apt])])
}

/// An incremental release build recompiles a target only for changes in the dependencies that it names itself.
let base: [Target.Dependency] = ["StarGeometry", "RatingBase", "RatingLayout", "RatingOptions", "RatingSystem"]
let core = base + ["Ratingsmith", "TabularIO", "RatingImport"]

let package = Package(
  name: "Ratingsmith",
  products: [
    .library(name: "Ratingsmith", targets: ["Ratingsmith"]),
    .library(name: "RatingBatch", targets: ["RatingBatch"]),
    .library(name: "StarGeometry", targets: ["StarGeometry"]),
    .library(name: "ratingsmith-shared", type: .dynamic, targets: ["RatingBridge", "RatingCommand"]),
    .executable(name: "ratingsmith", targets: ["RatingsmithCLI"]),
  ],
  targets: [
    .target(name: "StarGeometry", swiftSettings: [.enableExperimentalFeature("Extern")]),
    .target(name: "RatingBase"),
    .target(name: "RatingLayout", dependencies: ["StarGeometry", "RatingBase"]),
    .target(name: "RatingOptions", dependencies: ["StarGeometry", "RatingBase", "RatingLayout"]),
    .target(
      name: "RatingSystem",
      dependencies: [
        "RatingBase", "CArchive", "CCurl", "CICU", "CLinux", "CXML", "CYAML", "CYajl",
      ]),
    .target(
      name: "Ratingsmith",
      dependencies: base + [
        "CCairo", "CDeflate", "CICU", "CISAL", "CJPEG", "CLittleCMS", "CPango", "CPixman", "CQRCode", "CRsvg",
        "CWebFiles", "CWebP", "CXML",
      ]),
    .target(
      name: "TabularIO", dependencies: ["RatingBase", "RatingSystem", "CArchive", "CCSV", "CXML", "CZlib"]),
    .target(name: "RatingImport", dependencies: base + ["TabularIO", "CXML"]),
    .target(name: "RatingBatch", dependencies: core + ["RatingSources", "CArchive", "CWebFiles"]),
    .target(name: "RatingSources", dependencies: base + ["TabularIO", "RatingImport"]),
    .target(name: "RatingServer", dependencies: core + ["RatingSources", "CMicrohttpd", "CWebFiles"]),
    .target(name: "RatingBridge", dependencies: core + ["RatingBatch"]),
    .target(name: "RatingCommand", dependencies: core + ["RatingBatch", "RatingServer", "RatingSources"]),
    .executableTarget(name: "RatingsmithCLI", dependencies: ["RatingCommand"]),
    .testTarget(name: "RatingsmithTests", dependencies: core + ["RatingBatch", "RatingServer", "RatingSources"]),

    .target(name: "CICU", linkerSettings: [.linkedLibrary("icui18n"), .linkedLibrary("icuuc")]),
    .target(name: "CWebFiles", exclude: ["Files"]),
    systemLibrary("CArchive", apt: "libarchive-dev"),
    systemLibrary("CCairo", pkgConfig: "cairo", apt: "libcairo2-dev"),
    systemLibrary("CCSV", apt: "libcsv-dev"),
    systemLibrary("CCurl", apt: "libcurl4-openssl-dev"),
    systemLibrary("CDeflate", apt: "libdeflate-dev"),
    systemLibrary("CISAL", apt: "libisal-dev"),
    systemLibrary("CJPEG", apt: "libjpeg-dev"),
    systemLibrary("CLinux", apt: "libc6-dev"),
    systemLibrary("CLittleCMS", apt: "liblcms2-dev"),
    systemLibrary("CMicrohttpd", apt: "libmicrohttpd-dev"),
    systemLibrary("CPango", pkgConfig: "pangocairo", apt: "libpango1.0-dev"),
    systemLibrary("CPixman", pkgConfig: "pixman-1", apt: "libpixman-1-dev"),
    systemLibrary("CQRCode", apt: "libqrencode-dev"),
    systemLibrary("CRsvg", pkgConfig: "librsvg-2.0", apt: "librsvg2-dev"),
    systemLibrary("CWebP", apt: "libwebp-dev"),
    systemLibrary("CXML", pkgConfig: "libxml-2.0", apt: "libxml2-dev"),
    systemLibrary("CYAML", apt: "libyaml-dev"),
    systemLibrary("CYajl", apt: "libyajl-dev"),
    systemLibrary("CZlib", apt: "zlib1g-dev"),
  ],
  cLanguageStandard: .c2x
)

// Swift's run-time checks for overlapping access make grouping take two thirds longer. The debug build, which the tests
// use, keeps them. From tools version 6.2 on, a package with such a flag can still be a dependency.
for target in package.targets where target.name == "TabularIO" {
  target.swiftSettings = [.unsafeFlags(["-enforce-exclusivity=unchecked"], .when(configuration: .release))]
}
