#include <isa-l/igzip_lib.h>
#include <stddef.h>
#include <sys/mman.h>

#include "../LazyLibrary.h"

#define LAZY_SYMBOL(name) isal_##name
#define ISAL_FUNCTIONS(F) F(deflate_stateless) F(deflate_stateless_init)
LAZY_LIBRARY(ISALAPI, "libisal.so.2", ISAL_FUNCTIONS)

static const uint32_t isalLevel1MemorySize = ISAL_DEF_LVL1_DEFAULT;
// Swift cannot import the stream's long arrays, so its own idea of the size may not be relied on.
static const long isalStreamSize = sizeof(struct isal_zstream);

// Maps memory for a stream, or returns NULL. On x86-64, ISA-L's level 1 indexes its hash table once by the low 13 bits
// of crc32c(address >> 16), so the output depends on the stream's address. This asks for addresses at which those bits
// are 0, by running the CRC backwards. `seed` keeps callers from all trying the same addresses first.
static inline struct isal_zstream *isalMapStream(uint32_t seed) {
  for (uint32_t attempt = 0;; attempt++) {
    uint32_t word = (seed + attempt) << 13;
    for (int bit = 0; bit < 32; bit++) word = word >> 31 ? (word ^ 0x82F63B78) << 1 | 1 : word << 1;
    void *hint = (void *)((uintptr_t)word << 16);
    void *stream = mmap(hint, isalStreamSize, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (stream == MAP_FAILED) return NULL;
    // A processor with fewer address bits never grants the hint, and any address gives valid output.
    if (stream == hint || attempt == 255) return stream;
    munmap(stream, isalStreamSize);
  }
}

static inline void isalUnmapStream(struct isal_zstream *stream) { munmap(stream, isalStreamSize); }
