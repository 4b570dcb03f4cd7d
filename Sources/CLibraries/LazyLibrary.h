// Loading a shared library costs as much as drawing dozens of images, so each is opened on first use. LAZY_LIBRARY
// declares a struct of function pointers, typed from the library's own headers, and a function that fills it and
// returns NULL, or else returns the loader's message. The fields are named without the prefix that LAZY_SYMBOL adds.
#include <dlfcn.h>

// The tarball and the wheel bring their own copy of a library. It has another name than the system's, so that the
// loader never takes one for the other when the system's libcurl needs the same library.
#define LAZY_BUNDLED(soname) "$ORIGIN/../lib/ratingsmith/ratingsmith-" soname

#define LAZY_QUOTE(symbol) #symbol
#define LAZY_FIND(symbol) (__typeof__(symbol) *)dlsym(library, LAZY_QUOTE(symbol))
#define LAZY_FIELD(name) __typeof__(LAZY_SYMBOL(name)) *name;
#define LAZY_BIND(name) \
  if (!(api->name = LAZY_FIND(LAZY_SYMBOL(name)))) return dlerror();

#define LAZY_LIBRARY(Type, soname, FUNCTIONS)                \
  typedef struct {                                           \
    FUNCTIONS(LAZY_FIELD)                                    \
  } Type;                                                    \
  static inline const char *load##Type(Type *api) {          \
    void *library = dlopen(LAZY_BUNDLED(soname), RTLD_LAZY); \
    if (!library) library = dlopen(soname, RTLD_LAZY);       \
    if (!library) return dlerror();                          \
    FUNCTIONS(LAZY_BIND)                                     \
    return 0;                                                \
  }
