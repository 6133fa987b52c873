//! Right-aligned numbers, with a short cut for those of one or two digits.

use super::append::append;
use crate::Print;

/// Each number below 100 in two columns.
const PAIRS: &[[u8; 2]; 100] = &{
    let mut pairs = [[b' '; 2]; 100];
    let mut n = 0;
    while n < 100 {
        pairs[n as usize] = [if n < 10 { b' ' } else { b'0' + n / 10 }, b'0' + n % 10];
        n += 1;
    }
    pairs
};

/// Prints a number right-aligned in `WIDTH` columns, or in more if it needs them.
pub struct Padded<const WIDTH: usize>(pub usize);

impl<const WIDTH: usize> Print for Padded<WIDTH> {
    #[inline]
    fn print(self, buffer: &mut Vec<u8>) {
        if WIDTH < 2 || self.0 >= 100 {
            let digits = self.0.checked_ilog10().unwrap_or(0) as usize + 1;
            (digits..WIDTH).for_each(|_| ' '.print(buffer));
            return self.0.print(buffer);
        }
        // Most padded numbers are short, and these need no division.
        let mut columns = [b' '; WIDTH];
        columns[WIDTH - 2..].copy_from_slice(&PAIRS[self.0]);
        append(buffer, &columns, WIDTH);
    }
}
