// Whole-input read and one buffered write: what a tuned C++ submission does. No input checks.
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <sys/stat.h>
#include <unistd.h>
#include <vector>
static char out_buffer[1 << 17], *out = out_buffer;

static char *slurp() {
  struct stat info;
  fstat(0, &info);
  char *text = (char *)malloc(info.st_size + 16);
  size_t used = 0;
  for (ssize_t got; (got = read(0, text + used, info.st_size - used)) > 0;) used += got;
  memset(text + used, 0, 16);
  return text;
}

static void flush() {
  if (write(1, out_buffer, out - out_buffer) < 0) exit(1);
  out = out_buffer;
}

static inline void spill() {
  if (out - out_buffer > 1 << 16) flush();
}

static inline void put(const char *text, size_t size) {
  memcpy(out, text, size);
  out += size;
}

#define PUT(literal) put(literal, sizeof literal - 1)
