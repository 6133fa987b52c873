//! Right-aligned numbers, with a short cut for those of one or two digits.

use super::append::append;
use crate::Print;

/// Prints a number right-aligned in `WIDTH` columns, or in more if it needs them.
///
/// ```
/// # let (printed, _) = cplib::run_on("".as_bytes(), |_, output| {
/// output.line((cplib::Padded::<3>(7), cplib::Padded::<3>(42)));
/// # Ok(()) });
/// assert_eq!(printed, "  7 42\n");
/// ```
pub struct Padded<const WIDTH: usize>(pub usize);

impl<const WIDTH: usize> Print for Padded<WIDTH> {
    #[inline]
    fn print(self, buffer: &mut Vec<u8>) {
        if WIDTH < 2 || self.0 >= 100 {
            let digits = self.0.checked_ilog10().unwrap_or(0) as usize + 1;
            (digits..WIDTH).for_each(|_| ' '.print(buffer));
            return self.0.print(buffer);
        }
        // Most padded numbers are short, and these need no loop.
        let (tens, units) = (self.0 as u8 / 10, self.0 as u8 % 10);
        let mut columns = [b' '; WIDTH];
        columns[WIDTH - 2] = if tens > 0 { b'0' + tens } else { b' ' };
        columns[WIDTH - 1] = b'0' + units;
        append(buffer, &columns, WIDTH);
    }
}
