//! Counts how often a row like this one has come before, in fixed memory and about one cycle a byte.

/// Rows are compared by this much of their start.
pub const COMPARED_BYTES: usize = 192;
/// Rows are padded to a multiple of this. A build for size can use vector instructions only in loops of a fixed length.
const LANES: usize = 32;

pub struct Sightings {
    wordings: Counts,
    layouts: Counts,
}

impl Sightings {
    pub fn new() -> Self {
        Self { wordings: Counts::new(), layouts: Counts::new() }
    }

    /// How many rows so far have had this wording (all but the digits), and this layout (all but the words).
    pub fn count(&mut self, text: &str) -> (u32, u32) {
        let length = text.len().min(COMPARED_BYTES);
        let mut padded = [0; COMPARED_BYTES];
        padded[..length].copy_from_slice(&text.as_bytes()[..length]);
        let padded = &padded[..length.next_multiple_of(LANES)];
        let wording = fingerprint(padded, |byte| if byte.is_ascii_digit() { 0 } else { byte });
        let layout = fingerprint(padded, |byte| if is_in_word(byte) { b'a' } else { byte });
        (self.wordings.add(wording), self.layouts.add(layout))
    }
}

/// Paths and numbers count as words.
fn is_in_word(byte: u8) -> bool {
    (byte | 0x20).is_ascii_lowercase()
        | (b'-'..=b'9').contains(&byte)
        | (byte == b'_')
        | (byte == b'\\')
        | (byte >= 0x80)
}

/// Sums a hash of each change from one class to the next, so the length of a run does not matter. Unlike a chained
/// hash, a sum compiles to vector instructions.
fn fingerprint(bytes: &[u8], class: impl Fn(u8) -> u8) -> [u16; 2] {
    let mut classes = [0; COMPARED_BYTES + 1];
    let blocks = bytes.as_chunks::<LANES>().0;
    for (slots, block) in classes[1..].as_chunks_mut::<LANES>().0.iter_mut().zip(blocks) {
        for at in 0..LANES {
            slots[at] = class(block[at]);
        }
    }
    let (mut sum, mut squares) = (0_u16, 0_u16);
    let [befores, afters] = [&classes[..], &classes[1..=bytes.len()]].map(|classes| classes.as_chunks::<LANES>().0);
    for (before, after) in befores.iter().zip(afters) {
        for at in 0..LANES {
            let change = (u16::from(before[at]) << 8 | u16::from(after[at])) * u16::from(before[at] != after[at]);
            let mixed = change.wrapping_mul(0x9E37);
            let mixed = mixed ^ (mixed >> 7);
            (sum, squares) = (sum.wrapping_add(mixed), squares.wrapping_add(mixed.wrapping_mul(mixed)));
        }
    }
    [sum, squares]
}

/// One half of a fingerprint picks a slot and the other tells who holds it. A newcomer takes the slot over.
struct Counts(Vec<(u16, u16)>);

impl Counts {
    fn new() -> Self {
        Self(vec![(0, 0); 1 << u16::BITS])
    }

    fn add(&mut self, [slot, holder]: [u16; 2]) -> u32 {
        let slot = &mut self.0[usize::from(slot)];
        *slot = (holder, if slot.0 == holder { slot.1.saturating_add(1) } else { 1 });
        slot.1.into()
    }
}
