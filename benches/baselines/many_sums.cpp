// Block reads, eight digits parsed at once and four printed at once. Needs clean, unsigned input.
#include <cstdint>
#include <cstring>
#include <unistd.h>
static char in[(1 << 16) + 64], out[(1 << 16) + 64], four[10000][4];
static char *p = in, *e = in, *o = out;
static bool done;

static inline void fill() {
  if (e - p >= 48 || done) return;
  long n = e - p;
  memmove(in, p, n);
  p = in;
  while (n < 48) {
    long r = read(0, in + n, (1 << 16) - n);
    if (r <= 0) {
      done = true;
      break;
    }
    n += r;
  }
  e = in + n;
  memset(e, 0, 16);
}

static inline uint64_t get() {
  fill();
  while (*p < '0') p++;
  uint64_t x = 0, w;
  for (;;) {
    memcpy(&w, p, 8);
    w ^= 0x3030303030303030;
    if (w & 0xf0f0f0f0f0f0f0f0) break;
    w = (w * 10 + (w >> 8)) & 0x00ff00ff00ff00ff;
    w = (w * 100 + (w >> 16)) & 0x0000ffff0000ffff;
    x = x * 100000000 + (uint32_t)(w * 10000 + (w >> 32));
    p += 8;
  }
  while (*p >= '0') x = x * 10 + (*p++ - '0');
  return x;
}

static void flush() {
  for (char *s = out; s < o;) s += write(1, s, o - s);
  o = out;
}

static inline void put(uint64_t x) {
  char t[48], *s = t + 24;
  do {
    s -= 4;
    memcpy(s, four[x % 10000], 4);
    x /= 10000;
  } while (x);
  while (s < t + 23 && *s == '0') s++;
  memcpy(o, s, 24);
  o += t + 24 - s;
  *o++ = '\n';
  if (o - out >= 1 << 16) flush();
}

int main() {
  for (int i = 0; i < 10000; i++)
    for (int j = 3, v = i; j >= 0; j--, v /= 10) four[i][j] = '0' + v % 10;
  for (uint64_t t = get(); t--;) {
    uint64_t a = get();
    put(a + get());
  }
  flush();
}
