#include <archive.h>
#include <archive_entry.h>

#include "../LazyLibrary.h"

#define LAZY_SYMBOL(name) archive_##name
#define ARCHIVE_FUNCTIONS(F) \
  F(entry_free) F(entry_new) F(entry_pathname) F(entry_set_filetype) F(entry_set_mtime) F(entry_set_pathname) \
  F(entry_set_perm) F(entry_set_size) F(entry_size) F(error_string) F(read_data) F(read_free) F(read_new) \
  F(read_next_header) F(read_open_memory) F(read_support_format_zip_seekable) F(write_close) F(write_data) \
  F(write_fail) F(write_free) F(write_header) F(write_new) F(write_open) F(write_set_bytes_in_last_block) \
  F(write_set_bytes_per_block) F(write_set_format_pax_restricted)
LAZY_LIBRARY(ArchiveAPI, "libarchive.so.13", ARCHIVE_FUNCTIONS)

static const unsigned int archiveRegularFile = AE_IFREG;
