// libxml2 would include ICU's headers, which clash with Foundation's copy, for a struct that is not used here.
#include <libxml/xmlversion.h>
#undef LIBXML_ICU_ENABLED
#include <libxml/HTMLparser.h>
#include <libxml/SAX2.h>
#include <libxml/parser.h>

#include "../LazyLibrary.h"

#define LAZY_SYMBOL(name) xml##name
#define XML_FUNCTIONS(F) \
  F(CreatePushParserCtxt) F(CtxtUseOptions) F(FreeDoc) F(FreeParserCtxt) F(InitParser) F(ParseChunk) \
  F(SAX2EntityDecl) F(SAX2GetEntity) F(SAX2GetLineNumber) F(SAX2InternalSubset) F(SAX2StartDocument)
#if LIBXML_VERSION >= 21400
#define XML_SONAME "libxml2.so.16"
#else
#define XML_SONAME "libxml2.so.2"
#endif
LAZY_LIBRARY(XMLAPI, XML_SONAME, XML_FUNCTIONS)
#undef LAZY_SYMBOL

#define LAZY_SYMBOL(name) html##name
#define HTML_FUNCTIONS(F) F(CreatePushParserCtxt) F(CtxtUseOptions) F(EntityLookup) F(FreeParserCtxt) F(ParseChunk)
LAZY_LIBRARY(HTMLAPI, XML_SONAME, HTML_FUNCTIONS)
