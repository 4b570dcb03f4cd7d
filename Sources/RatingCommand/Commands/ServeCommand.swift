import RatingLayout
import RatingServer
import RatingSystem
import Ratingsmith

extension Invocation {
  /// Serves until SIGTERM or SIGINT.
  func serve() throws {
    _ = try operand(allowed: false)
    var options = ServerOptions()
    _ = try ServerOptions.table.apply(settings, to: &options, assets: NoAssets())
    if options.dataPaths.isEmpty,
      let stray = options.dataSettings.first?.key ?? options.columns.first.map({ _ in "columns" })
    {
      throw RatingsmithError(
        "requires a data file", hint: "Add --data FILE.", option: stray)
    }

    let stopSignals = StopSignals()
    let server = try Server(
      options, log: { Console.tell("ratingsmith: \($0)") }, accessLog: { try? Console.output(line: $0) })
    Console.tell("Serving on http://\(options.host.contains(":") ? "[\(options.host)]" : options.host):\(server.port)/")
    while !stopSignals.wait(milliseconds: 250) { server.refreshData { stopSignals.isPending } }
    server.stop()
  }
}
