// One pass over the grid, with the down words set aside. Needs clean grids up to 10 x 10.
#include "io.h"

int main() {
  char *p = slurp(), down[2048];
  for (int puzzle = 1, rows; (rows = strtol(p, &p, 10)); puzzle++, spill()) {
    int cols = strtol(p, &p, 10), stride = cols + 1, number = 0;
    char *grid = p + 1, *d = down;
    p += rows * stride;
    out += sprintf(out, "\npuzzle #%d:\nAcross\n" + (puzzle == 1), puzzle);
    for (int r = 0; r < rows; r++)
      for (int c = 0; c < cols; c++) {
        char *cell = grid + r * stride + c;
        bool row = !c || cell[-1] == '*', col = !r || cell[-stride] == '*';
        if (*cell == '*' || !(row || col)) continue;
        number++;
        char label[4] = {' ', char(number > 9 ? '0' + number / 10 : ' '), char('0' + number % 10),
                         '.'};
        if (row) {
          put(label, 4);
          for (char *q = cell; *q > '*'; q++) *out++ = *q;
          *out++ = '\n';
        }
        if (col) {
          memcpy(d, label, 4);
          d += 4;
          for (char *q = cell; q < p && *q != '*'; q += stride) *d++ = *q;
          *d++ = '\n';
        }
      }
    PUT("Down\n");
    put(down, d - down);
  }
  flush();
}
