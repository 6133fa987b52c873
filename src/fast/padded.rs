//! Right-aligned numbers, with a short cut for those of one or two digits.

use super::append::append;
use crate::Print;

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
        let (mut columns, tens) = ([b' '; WIDTH], self.0 as u8 / 10);
        columns[WIDTH - 2] = b" 123456789"[tens as usize];
        columns[WIDTH - 1] = b'0' + self.0 as u8 % 10;
        append(buffer, &columns, WIDTH);
    }
}
