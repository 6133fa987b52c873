// Letter sets as bit masks, one byte at a time. Needs clean lower-case input.
#include "io.h"

int main() {
  for (char *p = slurp(); *p && *p != '-'; spill()) {
    PUT("Round ");
    while (*p > ' ') *out++ = *p++;
    uint32_t word = 0, seen = 0;
    for (p++; *p > ' '; p++) word |= 1u << (*p & 31);
    for (p++; *p > ' ' && (word & ~seen) && __builtin_popcount(seen & ~word) < 7; p++)
      seen |= 1u << (*p & 31);
    p = strchr(p, '\n') + 1;
    if (!(word & ~seen))
      PUT("\nYou win.\n");
    else if (__builtin_popcount(seen & ~word) == 7)
      PUT("\nYou lose.\n");
    else
      PUT("\nYou chickened out.\n");
  }
  flush();
}
