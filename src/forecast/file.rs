//! The lines of a log as DSH stores it: plain, or as many zstd frames in a row.

use std::io::{BufRead, BufReader, Read};

use ruzstd::decoding::{FrameDecoder, StreamingDecoder};

use super::skip::{Skip, SkipReason};

const ZSTD_MAGIC: [u8; 4] = [0x28, 0xb5, 0x2f, 0xfd];
/// A small file can unpack to any size.
const MAX_LINE_BYTES: u64 = 256 << 20;

/// Hands each line to `take`, until that returns false. Holds one line at a time.
pub fn read_lines(mut file: &[u8], mut take: impl FnMut(&[u8]) -> Result<bool, Skip>) -> Result<(), Skip> {
    let is_compressed = file.starts_with(&ZSTD_MAGIC[..file.len().min(ZSTD_MAGIC.len())]);
    let (mut decoder, mut line) = (FrameDecoder::new(), Vec::new());
    let mut read = |text: &mut dyn BufRead| loop {
        let room = MAX_LINE_BYTES - line.len() as u64;
        if room == 0 {
            return Err(Stop::Skip(Skip::new(SkipReason::Damaged, "a line is longer than 256 MiB")));
        }
        if text.take(room).read_until(b'\n', &mut line).map_err(|_| Stop::Unreadable)? == 0 {
            return Ok(());
        }
        if line.ends_with(b"\n") {
            take(&line).map_err(Stop::Skip)?.then_some(()).ok_or(Stop::Enough)?;
            line.clear();
        }
    };
    let mut outcome = if is_compressed { Ok(()) } else { read(&mut file) };
    while outcome.is_ok() && !file.is_empty() {
        let frame = StreamingDecoder::new_with_decoder(&mut file, &mut decoder).map_err(|_| Stop::Unreadable);
        outcome = frame.and_then(|frame| read(&mut BufReader::new(frame)));
        let checksums = decoder.get_checksum_from_data().zip(decoder.get_calculated_checksum());
        if outcome.is_ok() && checksums.is_some_and(|(stated, found)| stated != found) {
            return Err(Skip::new(SkipReason::Damaged, "a checksum is wrong"));
        }
    }
    let half_written = Skip::new(SkipReason::HalfWritten, "");
    match outcome {
        Ok(()) if line.is_empty() => Ok(()),
        // A last line may be whole and lack only its ending.
        Ok(()) => {
            take(&line).map(drop).map_err(|skip| if skip.reason == SkipReason::Damaged { half_written } else { skip })
        }
        Err(Stop::Enough) => Ok(()),
        Err(Stop::Skip(skip)) => Err(skip),
        Err(Stop::Unreadable) if file.is_empty() => Err(half_written),
        Err(Stop::Unreadable) => Err(Skip::new(SkipReason::Damaged, "it is not valid zstd")),
    }
}

enum Stop {
    Enough,
    Unreadable,
    Skip(Skip),
}
