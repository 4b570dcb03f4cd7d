import RatingSystem
import Ratingsmith

/// Runs the command and ends the process. The bundle's launcher calls it in the shared library.
@_cdecl("ratingsmith_main")
public func runCommand() {
  CurrentProcess.surviveFailedWrites()
  CurrentProcess.handleStopSignalsAsInit()
  CurrentProcess.keepFreedMemory()
  InstalledBundle.adopt()
  FontLibraries.claimProcess()
  CurrentProcess.exit(status: Invocation.run())
}
