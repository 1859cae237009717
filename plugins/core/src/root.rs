//! Squares and their roots. Every step and shot takes several, and the standard `pow` and `isqrt` are slower.

/// `256 sqrt(i << 23)`, rounded down.
const ROOTS: [u32; 513] = {
    let (mut roots, mut index) = ([0; 513], 0);
    while index < roots.len() {
        roots[index] = ((index as u64) << 39).isqrt() as u32;
        index += 1;
    }
    roots
};

/// The exact square of a length.
#[inline(always)]
pub fn square(length: i32) -> i64 {
    i64::from(length) * i64::from(length)
}

#[cold]
fn rare_root(square: i64) -> i32 {
    square.isqrt() as i32
}

/// The square root of a square of millitiles, rounded down.
#[inline(always)]
pub fn square_root(square: i64) -> i32 {
    let Ok(small @ 1..) = u32::try_from(square) else { return rare_root(square) };
    let shift = small.leading_zeros() & !1;
    let (index, between) = ((small << shift >> 23) as usize, small << shift >> 7 & 0xffff);
    // The chord lies under the curve, and by less than one.
    let chord = ROOTS[index] + (ROOTS[index + 1].wrapping_sub(ROOTS[index]).wrapping_mul(between) >> 16);
    let low = u64::from(chord >> (8 + shift / 2));
    low as i32 + i32::from((low + 1) * (low + 1) <= small.into())
}

#[cfg(test)]
mod tests {
    use super::square_root;

    #[test]
    fn it_steps_up_at_every_square() {
        for root in 1..70_000_i32 {
            let square = i64::from(root).pow(2);
            assert_eq!([square - 1, square, square + i64::from(root)].map(square_root), [root - 1, root, root]);
        }
    }
}
