// swift-tools-version:6.2
import PackageDescription

let package = Package(
  name: "LibraryBenchmark",
  dependencies: [.package(name: "Ratingsmith", path: "../..")],
  targets: [
    .executableTarget(
      name: "LibraryBenchmark", dependencies: [.product(name: "RatingBatch", package: "Ratingsmith")], path: "Sources")
  ]
)
