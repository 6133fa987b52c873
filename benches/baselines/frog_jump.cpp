// Breadth-first search from both ends over (empty cup, frog colours), one bit a state.
#include "io.h"
static int frogs;

static uint32_t encode(const char *row) {
  uint32_t colours = 0, gap = strchr(row, '*') - row;
  for (int i = 0; *row; row++)
    if (*row != '*') colours |= (*row == 'B') << i++;
  return gap << frogs | colours;
}

int main() {
  char rows[2][64];
  if (scanf("%63s %63s", rows[0], rows[1]) != 2) return 1;
  frogs = strlen(rows[0]) - 1;
  std::vector<uint32_t> front[2], next;
  uint64_t *seen[2];
  for (int side : {0, 1}) {
    uint32_t s = encode(rows[side]);
    seen[side] = (uint64_t *)calloc((size_t(frogs + 1) << frogs) / 64 + 1, 8);
    seen[side][s >> 6] |= 1ull << (s & 63);
    front[side] = {s};
  }
  if (front[0] == front[1]) return puts("0"), 0;
  for (int steps = 1;; steps++) {
    int side = front[0].size() > front[1].size();
    bool met = false;
    auto visit = [&](uint32_t s) {
      uint64_t bit = 1ull << (s & 63);
      if (seen[side][s >> 6] & bit) return;
      seen[side][s >> 6] |= bit;
      met |= (seen[!side][s >> 6] & bit) != 0;
      next.push_back(s);
    };
    for (uint32_t s : front[side]) {
      int gap = s >> frogs;
      uint32_t colours = s & ((1u << frogs) - 1);
      for (int k = 1; k <= 3; k++) {
        uint32_t mask = (1u << k) - 1;
        if (gap + k <= frogs) {
          uint32_t w = colours >> gap & mask, turned = (w << 1 | w >> (k - 1)) & mask;
          visit(uint32_t(gap + k) << frogs | (colours ^ (w ^ turned) << gap));
        }
        if (gap >= k) {
          uint32_t w = colours >> (gap - k) & mask, turned = (w >> 1 | w << (k - 1)) & mask;
          visit(uint32_t(gap - k) << frogs | (colours ^ (w ^ turned) << (gap - k)));
        }
      }
      if (met) return printf("%d\n", steps), 0;
    }
    if (next.empty()) return 1;
    front[side].swap(next);
    next.clear();
  }
}
