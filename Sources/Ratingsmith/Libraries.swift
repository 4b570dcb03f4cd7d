import CCairo
import CDeflate
import CISAL
import CJPEG
import CLittleCMS
import CPango
import CPixman
import CQRCode
import CRsvg
import CWebP
import RatingSystem

let cairo = LazyLibrary(CairoAPI(), debianPackage: "libcairo2", load: loadCairoAPI)
let fontconfig = LazyLibrary(FontconfigAPI(), debianPackage: "libfontconfig1", load: loadFontconfigAPI)
let isal = LazyLibrary(ISALAPI(), debianPackage: "libisal2", load: loadISALAPI)
let lcms = LazyLibrary(LittleCMSAPI(), debianPackage: "liblcms2-2", load: loadLittleCMSAPI)
let libdeflate = LazyLibrary(DeflateAPI(), debianPackage: "libdeflate0", load: loadDeflateAPI)
let libjpeg = LazyLibrary(JPEGAPI(), debianPackage: "libjpeg62-turbo", load: loadJPEGAPI)
let pango = LazyLibrary(PangoAPI(), debianPackage: "libpangocairo-1.0-0", load: loadPangoAPI)
let qrencode = LazyLibrary(QRCodeAPI(), debianPackage: "libqrencode4", load: loadQRCodeAPI)
let rsvg = LazyLibrary(RsvgAPI(), debianPackage: "librsvg2-2", load: loadRsvgAPI)
let webP = LazyLibrary(WebPAPI(), debianPackage: "libwebp7", load: loadWebPAPI)

let glib = LazyLibrary(GLibAPI(), debianPackage: "libglib2.0-0", load: loadGLibAPI)
let harfbuzz = LazyLibrary(HarfBuzzAPI(), debianPackage: "libharfbuzz0b", load: loadHarfBuzzAPI)
let pixman = LazyLibrary(PixmanAPI(), debianPackage: "libpixman-1-0", load: loadPixmanAPI)
