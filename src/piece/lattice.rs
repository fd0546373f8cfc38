//! Into how many classes of cells a set of steps splits a board with no edges.

/// The classes of cells that a piece's moves, taken either way, join on a board with no edges.
/// The bishop has 2: the light cells and the dark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Classes {
    /// So many.
    Count(u64),
    /// Finitely many, but too many to count.
    TooMany,
    /// Infinitely many: the moves do not span every axis.
    Endless,
}

/// The index of the lattice that `offsets` generate: the product of its echelon form's diagonal.
pub(super) fn classes<'a>(axes: usize, offsets: impl Iterator<Item = &'a [i64]>) -> Classes {
    // Row i is zero before column i.
    let mut rows = vec![vec![0; axes]; axes];
    for offset in offsets {
        if insert(&mut rows, offset.iter().map(|&d| d.into()).collect()).is_none() {
            return Classes::TooMany;
        }
    }
    let mut diagonal = (0..axes).map(|axis| rows[axis][axis].unsigned_abs());
    if diagonal.clone().any(|entry| entry == 0) {
        return Classes::Endless;
    }
    let product = diagonal.try_fold(1u128, u128::checked_mul);
    product.and_then(|count| count.try_into().ok()).map_or(Classes::TooMany, Classes::Count)
}

/// Euclid's algorithm, column by column. `None` if an entry overflows.
fn insert(rows: &mut [Vec<i128>], mut new: Vec<i128>) -> Option<()> {
    for column in 0..rows.len() {
        reduce(&mut new, &rows[column], column)?;
        while new[column] != 0 {
            // Entries stay small while each is below the diagonal's in its column.
            (column + 1..rows.len()).try_for_each(|later| reduce(&mut new, &rows[later], later))?;
            std::mem::swap(&mut new, &mut rows[column]);
            reduce(&mut new, &rows[column], column)?;
        }
    }
    Some(())
}

/// Takes from `row` the multiple of `by` that leaves the remainder in `column`.
fn reduce(row: &mut [i128], by: &[i128], column: usize) -> Option<()> {
    let times = row[column].checked_div(by[column]).unwrap_or(0);
    for (entry, by) in row.iter_mut().zip(by).filter(|_| times != 0) {
        *entry = entry.checked_sub(by.checked_mul(times)?)?;
    }
    Some(())
}
