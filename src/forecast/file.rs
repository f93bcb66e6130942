//! The lines of a log as DSH stores it: plain, or as many zstd frames in a row.

use std::io::{BufRead, BufReader, Read};

use ruzstd::decoding::{FrameDecoder, StreamingDecoder};

use super::skip::{Skip, SkipReason};

/// How every zstd frame starts (RFC 8878).
const ZSTD_MAGIC: [u8; 4] = [0x28, 0xb5, 0x2f, 0xfd];
/// A small file can unpack to any size.
const MAX_LINE_BYTES: u64 = 256 << 20;

/// Hands whole lines to `take`, until that returns false or `least` bytes of them have gone by, and gives how much of
/// `file` that used. What a running or crashed DSH has only half written counts as the end.
pub fn read_lines(file: &[u8], least: usize, mut take: impl FnMut(&[u8]) -> Result<bool, Skip>) -> Result<usize, Skip> {
    let is_compressed = file.starts_with(&ZSTD_MAGIC[..file.len().min(ZSTD_MAGIC.len())]);
    let (mut rest, mut decoder, mut line, mut taken) = (file, FrameDecoder::new(), Vec::new(), 0);
    while !rest.is_empty() && (taken < least || !line.is_empty()) {
        let outcome = if is_compressed {
            let frame = StreamingDecoder::new_with_decoder(&mut rest, &mut decoder).map_err(|_| Stop::Unreadable);
            frame.and_then(|frame| read_all(BufReader::new(frame), &mut line, &mut take))
        } else {
            let end = memchr::memchr(b'\n', rest).map_or(rest.len(), |newline| newline + 1);
            read_all(rest.split_off(..end).unwrap_or_default(), &mut line, &mut take)
        };
        match outcome {
            Ok(bytes) => taken += bytes,
            Err(Stop::Skip(skip)) => return Err(skip),
            Err(Stop::Unreadable) if !rest.is_empty() => return Err(damaged("it is not valid zstd")),
            Err(Stop::Unreadable | Stop::Enough) => return Ok(file.len()),
        }
        let checksums = decoder.get_checksum_from_data().zip(decoder.get_calculated_checksum());
        if checksums.is_some_and(|(stated, found)| stated != found) {
            return Err(damaged("a checksum is wrong"));
        }
    }
    // A last line may be whole and lack only its ending.
    match take(&line) {
        Err(skip) if skip.reason != SkipReason::Damaged => Err(skip),
        _ => Ok(file.len() - rest.len()),
    }
}

/// Holds one line at a time, and leaves an unfinished one in `line`.
fn read_all(
    mut text: impl BufRead,
    line: &mut Vec<u8>,
    take: &mut impl FnMut(&[u8]) -> Result<bool, Skip>,
) -> Result<usize, Stop> {
    let mut bytes = 0;
    loop {
        let room = MAX_LINE_BYTES - line.len() as u64;
        if room == 0 {
            return Err(Stop::Skip(damaged("a line is longer than 256 MiB")));
        }
        if (&mut text).take(room).read_until(b'\n', line).map_err(|_| Stop::Unreadable)? == 0 {
            return Ok(bytes);
        }
        if line.ends_with(b"\n") {
            if !take(line).map_err(Stop::Skip)? {
                return Err(Stop::Enough);
            }
            bytes += line.len();
            line.clear();
        }
    }
}

fn damaged(cause: &str) -> Skip {
    Skip::new(SkipReason::Damaged, cause)
}

enum Stop {
    Enough,
    Unreadable,
    Skip(Skip),
}
