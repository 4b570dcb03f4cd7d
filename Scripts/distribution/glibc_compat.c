// The functions of glibc 2.35 and 2.36 that Debian 12's libraries call, for systems that lack them. On a newer system
// the loader finds glibc's own first.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <link.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/random.h>

void arc4random_buf(void *buffer, size_t size) {
  for (size_t offset = 0; offset < size;) {
    ssize_t count = getrandom((char *)buffer + offset, size - offset, 0);
    if (count < 0 && errno != EINTR) abort();
    if (count > 0) offset += count;
  }
}

uint32_t arc4random(void) {
  uint32_t value;
  arc4random_buf(&value, sizeof value);
  return value;
}

struct object_search {
  uintptr_t address;
  void *eh_frame;
};

static int search_object(struct dl_phdr_info *object, size_t size, void *context) {
  (void)size;
  struct object_search *search = context;
  bool has_address = false;
  search->eh_frame = NULL;
  for (int index = 0; index < object->dlpi_phnum; index++) {
    const ElfW(Phdr) *segment = &object->dlpi_phdr[index];
    uintptr_t start = object->dlpi_addr + segment->p_vaddr;
    if (segment->p_type == PT_LOAD && search->address - start < segment->p_memsz) has_address = true;
    if (segment->p_type == PT_GNU_EH_FRAME) search->eh_frame = (void *)start;
  }
  return has_address;
}

// libgcc's unwinder is the only caller, and it reads only dlfo_eh_frame.
int _dl_find_object(void *address, struct dl_find_object *result) {
  struct object_search search = {.address = (uintptr_t)address};
  if (!dl_iterate_phdr(search_object, &search)) return -1;
  *result = (struct dl_find_object){.dlfo_eh_frame = search.eh_frame};
  return 0;
}
