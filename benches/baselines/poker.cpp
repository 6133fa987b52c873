// A hand is known by its first card and its length. Needs clean, sorted hands.
#include "io.h"

struct Hand {
  char *text;
  int size, cards, rank, power;
};

static uint8_t rank_of[128];

static Hand hand(char *&p, char stop) {
  Hand h{p, 0, 1, p[0] == 'J' && p[1] == 'O' ? 15 : rank_of[(int)*p], 0};
  for (; *p != stop; p++) h.cards += *p == ' ';
  h.size = p++ - h.text;
  h.power = h.cards == 4 ? 1 : h.cards == 2 && h.rank > 13 ? 2 : 0;
  return h;
}

int main() {
  for (int i = 0; i < 14; i++) rank_of[(int)"34567891JQKA2j"[i]] = i + 1;
  for (char *p = slurp(); *p; spill()) {
    Hand a = hand(p, '-'), b = hand(p, '\n');
    Hand &best = a.power * 16 + a.rank < b.power * 16 + b.rank ? b : a;
    if (!a.power && !b.power && a.cards != b.cards)
      PUT("ERROR");
    else
      put(best.text, best.size);
    *out++ = '\n';
  }
  flush();
}
