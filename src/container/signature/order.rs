//! The order of a signature's rows.
//!
//! Microsoft's validator sorts them with C++'s `std::sort` and compares bytes. Rows tie when they share a register and
//! a name, as `TEXCOORD0` and `TEXCOORD1` may, and then its answer depends on the C++ library that it was built with:
//! ties keep their order up to 16 rows on Linux, and up to 32 on Windows.

const SMALL: usize = 16;

#[derive(Clone, Copy)]
pub(crate) enum Order {
    /// As DXC for Linux leaves ties. dixel writes this order, since that is the validator it is tested with.
    Partitioned,
    /// Ties stay as they were declared.
    Stable,
}

impl Order {
    pub(super) fn sort<T, K: Ord>(self, rows: &mut [T], key: impl Fn(&T) -> K) {
        if let (Self::Partitioned, Some(bits)) = (self, rows.len().checked_ilog2()) {
            partition(rows, 2 * bits, &key);
        }
        rows.sort_by_key(key);
    }
}

/// Quicksort around the median of three, down to small runs, which it leaves unsorted.
fn partition<T, K: Ord>(rows: &mut [T], depth: u32, key: &impl Fn(&T) -> K) {
    if rows.len() <= SMALL || depth == 0 {
        return;
    }
    let first = 1;
    let middle = rows.len() / 2;
    let last = rows.len() - 1;
    let is_less = |left: usize, right: usize| key(&rows[left]) < key(&rows[right]);
    let (low, high) = if is_less(first, middle) { (first, middle) } else { (middle, first) };
    let median = match (is_less(high, last), is_less(low, last)) {
        (true, _) => high,
        (false, true) => last,
        (false, false) => low,
    };
    rows.swap(0, median);

    // The other two of the three stop both scans before they leave the slice.
    let pivot = key(&rows[0]);
    let mut left = 1;
    let mut right = last;
    loop {
        left += rows[left..].iter().take_while(|row| key(row) < pivot).count();
        right -= rows[..=right].iter().rev().take_while(|row| key(row) > pivot).count();
        if left >= right {
            break;
        }
        rows.swap(left, right);
        left += 1;
        right -= 1;
    }
    let (before, after) = rows.split_at_mut(left);
    partition(before, depth - 1, key);
    partition(after, depth - 1, key);
}
