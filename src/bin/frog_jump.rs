//! # Frogs jumping between cups (青蛙跳杯子, Lanqiao Cup 2017, PREV-44)
//!
//! A row of cups holds white and black frogs, and one cup is empty. A frog up to three cups from
//! the empty one may jump into it. How few jumps turn the start row into the goal row?
//!
//! Search breadth first from both ends until the searches meet. Far-apart rows make that visit
//! nearly every row there is (a bound on the inversions prunes almost nothing), so the speed has
//! to come from the representation:
//!
//! - A row is the place of its gap and the frogs' colours, one bit each, *with the gap left out*.
//!   A jump then rotates at most three bits.
//! - Jumps keep the number of black frogs, so on long rows only about one colouring in six can
//!   occur. Numbering just those makes the table of seen rows small enough for the cache.
//! - Rows are kept apart by their gap. Every row in a list then makes the same jump into the same
//!   small table, in a loop without a branch.
//!
//! With n frogs, b of them black, there are (n + 1) · C(n, b) rows. Time is linear in that, and
//! memory is two bits a row plus the frontiers.

use cplib::{input, Error, Input, Output, Result};
use std::str::FromStr;

/// Memory doubles with each cup, and the hardest rows of this length take over half of 256 MB.
const MAX_CUPS: usize = 27;
/// At least 2, or no frog could pass another.
const LONGEST_JUMP: usize = 3;
/// How many colourings the frogs within one jump have.
const PATTERNS: usize = 1 << LONGEST_JUMP;
/// How many colourings half of the longest row has.
const HALVES: usize = 1 << (MAX_CUPS / 2);

/// The frogs from left to right, lowest bit first; a black frog is a 1.
type Colours = u32;

#[derive(Clone, Copy)]
struct Row {
    cups: usize,
    gap: usize,
    colours: Colours,
}

impl FromStr for Row {
    type Err = Error;

    fn from_str(text: &str) -> Result<Row> {
        if !text.bytes().all(|cup| b"WwBb*".contains(&cup)) {
            return Err(Error::expected("a row of W, B and *", Some(text)));
        }
        let Some(gap) = text.find('*').filter(|&gap| !text[gap + 1..].contains('*')) else {
            return Err(Error::expected("a row with exactly one *", Some(text)));
        };
        let cups = text.len();
        if cups > MAX_CUPS {
            return Err(Error::new(("the limit is ", MAX_CUPS, " cups, found ", cups)));
        }
        let frogs = text.bytes().filter(|&cup| cup != b'*');
        let colours = frogs.rfold(0, |rest, frog| rest << 1 | b"Bb".contains(&frog) as Colours);
        Ok(Row { cups, gap, colours })
    }
}

/// Numbers the colourings that have a given count of black frogs 0, 1, 2, … with two look-ups:
/// where those with the same high half begin, plus the place of the low half among its like.
struct Ranking {
    by_low: Box<[u32; HALVES]>,
    by_high: Box<[u32; HALVES]>,
    count: usize,
}

impl Ranking {
    fn new(frogs: usize, blacks: u32) -> Ranking {
        let (mut by_low, mut by_high) = (Box::new([0; HALVES]), Box::new([0; HALVES]));
        let mut lows_with = [0; MAX_CUPS];
        for low in 0..HALVES.min(1 << frogs) {
            let like = &mut lows_with[low.count_ones() as usize];
            by_low[low] = *like;
            *like += 1;
        }
        let mut count = 0;
        for high in 0..usize::div_ceil(1 << frogs, HALVES) {
            by_high[high] = count;
            let missing = blacks.checked_sub(high.count_ones());
            count += missing.map_or(0, |missing| lows_with[missing as usize]);
        }
        Ranking { by_low, by_high, count: count as usize }
    }

    fn rank(&self, colours: Colours) -> usize {
        let (high, low) = (colours as usize / HALVES, colours as usize % HALVES);
        // `high` is below `HALVES` already. Saying so is for the optimiser: it drops a bounds check.
        (self.by_high[high % HALVES] + self.by_low[low]) as usize
    }
}

/// What moving the gap between two cups does to the colours.
struct Jump {
    /// The first frog that the jump can move.
    shift: usize,
    /// For each pattern of the frogs from `shift` on, the bits that change.
    flips: [Colours; PATTERNS],
}

impl Jump {
    fn new(from: usize, to: usize) -> Jump {
        let (shift, length) = (from.min(to), from.abs_diff(to));
        // The frog passes the `length - 1` between the cups: their bits rotate by one, up or down.
        let turn = if to > from { 1 } else { length - 1 };
        let mask = (1 << length) - 1;
        let flips = std::array::from_fn(|bits| {
            let before = bits as Colours & mask;
            let after = (before << turn | before >> (length - turn)) & mask;
            (before ^ after) << shift
        });
        Jump { shift, flips }
    }

    fn apply(&self, colours: Colours) -> Colours {
        let pattern = (colours >> self.shift) as usize % PATTERNS;
        colours ^ self.flips[pattern]
    }

    /// Jumps from each of `rows`, marks where that leads, and lists the new ones at the start of
    /// `reached`. Returns how many are new.
    fn explore(
        &self,
        rows: &[Colours],
        ranking: &Ranking,
        seen: &mut [u64],
        reached: &mut [Colours],
    ) -> usize {
        let mut count = 0;
        for colours in rows.iter().map(|&colours| self.apply(colours)) {
            let rank = ranking.rank(colours);
            let (word, bit) = (&mut seen[rank / 64], 1 << (rank % 64));
            // Write it down anyway, and keep it only if it is new.
            reached[count] = colours;
            count += (*word & bit == 0) as usize;
            *word |= bit;
        }
        count
    }
}

/// One end's search. Both lists are indexed by the place of the gap.
struct Search {
    /// A bit for each colouring, by rank.
    seen: Vec<Vec<u64>>,
    /// The rows that were reached last.
    frontier: Vec<Vec<Colours>>,
}

impl Search {
    fn new(row: Row, ranking: &Ranking) -> Search {
        // Cloning one table would touch every page of the others.
        let mut seen: Vec<_> = (0..row.cups).map(|_| vec![0; ranking.count.div_ceil(64)]).collect();
        let mut frontier = vec![Vec::new(); row.cups];
        let rank = ranking.rank(row.colours);
        seen[row.gap][rank / 64] |= 1 << (rank % 64);
        frontier[row.gap].push(row.colours);
        Search { seen, frontier }
    }

    fn width(&self) -> usize {
        self.frontier.iter().map(Vec::len).sum()
    }

    /// Replaces the frontier with the unseen rows that are one jump further.
    fn advance(&mut self, ranking: &Ranking) {
        let cups = self.frontier.len();
        let mut next = Vec::with_capacity(cups);
        let mut reached = Vec::new();
        for (to, seen) in self.seen.iter_mut().enumerate() {
            let nearby = to.saturating_sub(LONGEST_JUMP)..cups.min(to + LONGEST_JUMP + 1);
            let mut count = 0;
            for from in nearby.filter(|&from| from != to) {
                let (jump, rows) = (Jump::new(from, to), &self.frontier[from]);
                reached.resize(reached.len().max(count + rows.len()), 0);
                count += jump.explore(rows, ranking, seen, &mut reached[count..]);
            }
            next.push(reached[..count].to_vec());
            if to >= LONGEST_JUMP {
                // No later gap is in reach of these rows, so their memory can serve the new ones.
                self.frontier[to - LONGEST_JUMP] = Vec::new();
            }
        }
        self.frontier = next;
    }

    fn meets(&self, other: &Search, ranking: &Ranking) -> bool {
        self.frontier.iter().zip(&other.seen).any(|(rows, seen)| {
            let mut ranks = rows.iter().map(|&colours| ranking.rank(colours));
            ranks.any(|rank| seen[rank / 64] >> (rank % 64) & 1 == 1)
        })
    }
}

/// The rows must hold the same frogs. Then they are always connected, because a jump over one
/// frog swaps two neighbours.
fn fewest_jumps(start: Row, goal: Row) -> usize {
    let ranking = Ranking::new(start.cups - 1, start.colours.count_ones());
    let (mut near, mut far) = (Search::new(start, &ranking), Search::new(goal, &ranking));
    let mut jumps = 0;
    while !near.meets(&far, &ranking) {
        if near.width() > far.width() {
            std::mem::swap(&mut near, &mut far);
        }
        near.advance(&ranking);
        jumps += 1;
    }
    jumps
}

pub(crate) fn solve(input: &mut Input, output: &Output) -> Result {
    input! { try from input, start: Row as "the start row", goal: Row as "the goal row" }
    if goal.cups != start.cups {
        return Err(Error::new(("expected ", start.cups, " cups, found ", goal.cups)));
    }
    let (wanted, found) = (start.colours.count_ones(), goal.colours.count_ones());
    if found != wanted {
        return Err(Error::new(("expected ", wanted, " of the frogs to be black, found ", found)));
    }
    output.line(fewest_jumps(start, goal));
    Ok(())
}

fn main() {
    cplib::run(solve);
}
