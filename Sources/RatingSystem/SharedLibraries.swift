import CArchive
import CXML

// The libraries that more than one target uses.
package let libarchive = LazyLibrary(ArchiveAPI(), debianPackage: "libarchive13", load: loadArchiveAPI)
package let xml = LazyLibrary(XMLAPI(), debianPackage: "libxml2", load: loadXMLAPI)
package let html = LazyLibrary(HTMLAPI(), debianPackage: "libxml2", load: loadHTMLAPI)
