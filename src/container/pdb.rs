//! The PDB of a shader: a file in Microsoft's multi-stream format (MSF 7.00), with a container in one of its streams.
//!
//! The file is a row of equal blocks. A stream is a list of blocks, and so is the directory that lists the streams.
//!
//! | Block | Holds |
//! | --- | --- |
//! | 0 | the header |
//! | 1 and 2, and again after as many blocks as one has bytes | maps of the free blocks, of which there are none |
//! | 3 | the numbers of the directory's blocks |
//! | 4 and on | the directory, which DXC reads as one run, and then the streams |

use super::bytes::{Reader, put};
use crate::diagnostic::Result;

const MAGIC: &[u8; 32] = b"Microsoft C/C++ MSF 7.00\r\n\x1aDS\0\0\0";
const FIRST_FREE_MAP: u32 = 1;
const DIRECTORY_LIST: usize = 3;
/// DXC's size, and the one for a container of which that cannot list the directory in one block.
const BLOCK_SIZES: [usize; 2] = [512, 4096];

const STREAMS: usize = 6;
const INFO_STREAM: usize = 1;
const CONTAINER_STREAM: usize = 5;
/// The size of a stream that does not exist.
const NO_STREAM: u32 = u32::MAX;
const INFO_VERSION: u32 = 20_000_404;
/// The version, a time and an age come before the id.
const ID_OFFSET: usize = 12;

pub(crate) fn is_pdb(file: &[u8]) -> bool {
    file.starts_with(MAGIC)
}

/// `id` is the shader's hash.
pub(crate) fn write(container: &[u8], id: [u8; 16]) -> Vec<u8> {
    let mut info = Vec::new();
    put(&mut info, &[INFO_VERSION, 0, 1]);
    info.extend(id);
    // An empty table of named streams, with room for one.
    put(&mut info, &[0, 0, 1, 0, 0, 0, 0]);
    let mut streams: [&[u8]; STREAMS] = Default::default();
    streams[INFO_STREAM] = &info;
    streams[CONTAINER_STREAM] = container;

    let directory_size =
        |block: usize| 4 + streams.iter().map(|data| 4 + 4 * data.len().div_ceil(block)).sum::<usize>();
    let [small, large] = BLOCK_SIZES;
    let block = if directory_size(small).div_ceil(small) * 4 <= small { small } else { large };
    let first_of_directory = DIRECTORY_LIST + 1;
    let after_directory = first_of_directory + directory_size(block).div_ceil(block);

    let mut file = vec![0; after_directory * block];
    let mut directory = Vec::new();
    put(&mut directory, &[STREAMS as u32]);
    put(&mut directory, &streams.map(|data| data.len() as u32));
    for piece in streams.iter().flat_map(|data| data.chunks(block)) {
        if file.len() / block % block == FIRST_FREE_MAP as usize {
            file.resize(file.len() + 2 * block, 0);
        }
        put(&mut directory, &[(file.len() / block) as u32]);
        file.extend_from_slice(piece);
        file.resize(file.len().next_multiple_of(block), 0);
    }

    let mut header = MAGIC.to_vec();
    let blocks = (file.len() / block) as u32;
    put(&mut header, &[block as u32, FIRST_FREE_MAP, blocks, directory.len() as u32, 0, DIRECTORY_LIST as u32]);
    let list: Vec<u8> =
        (first_of_directory..after_directory).flat_map(|number| (number as u32).to_le_bytes()).collect();
    for (number, bytes) in [(0, header), (DIRECTORY_LIST, list), (first_of_directory, directory)] {
        file[number * block..][..bytes.len()].copy_from_slice(&bytes);
    }
    file
}

/// The id, and the container. Its contents are not checked.
pub(crate) fn read(file: &[u8]) -> Result<([u8; 16], Vec<u8>)> {
    let mut header = Reader::new(file, None).at(MAGIC.len() as u32);
    let is_block_size = |size: u64| (size.is_power_of_two() && (512..=32768).contains(&size)).then_some(size as u32);
    let block = header.code("the size of a PDB's blocks", is_block_size)?;
    let blocks = Blocks { file, size: block };
    let [_, _, directory_size, _, list] = header.words("the header of the PDB")?;
    let directory = blocks.gather(&mut blocks.reader_at(list), directory_size)?;

    let mut sizes = Reader::new(&directory, None);
    let count = sizes.code("the number of a PDB's streams", |count| (count >= STREAMS as u64).then_some(count))?;
    let mut numbers = sizes;
    numbers.take(4 * count, "the directory of the PDB")?;
    let mut streams: [Vec<u8>; STREAMS] = Default::default();
    for stream in &mut streams {
        let size = sizes.word("the directory of the PDB")?;
        *stream = blocks.gather(&mut numbers, if size == NO_STREAM { 0 } else { size })?;
    }
    let id = Reader::new(&streams[INFO_STREAM], None).at(ID_OFFSET as u32).take(16, "the id of the PDB")?;
    Ok((std::array::from_fn(|index| id[index]), std::mem::take(&mut streams[CONTAINER_STREAM])))
}

struct Blocks<'a> {
    file: &'a [u8],
    size: u32,
}

impl<'a> Blocks<'a> {
    fn reader_at(&self, number: u32) -> Reader<'a> {
        Reader::new(self.file, None).at(number.saturating_mul(self.size))
    }

    /// The `size` bytes of the blocks whose numbers come next.
    fn gather(&self, numbers: &mut Reader, size: u32) -> Result<Vec<u8>> {
        // Otherwise a small file could list one block many times.
        Reader::new(self.file, None).take(size.into(), "a stream of the PDB")?;
        let mut bytes = Vec::with_capacity(size as usize);
        for start in (0..size).step_by(self.size as usize) {
            let mut block = self.reader_at(numbers.word("the directory of the PDB")?);
            bytes.extend_from_slice(block.take(self.size.min(size - start).into(), "a block of the PDB")?);
        }
        Ok(bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The sizes pass the second map of free blocks, and the most that small blocks can hold.
    #[test]
    fn a_stream_of_any_size_is_read_back() {
        for size in [0, 1, 512, 513, 300_000, 9 << 20] {
            let stream: Vec<u8> = b"not a multiple of a block".iter().copied().cycle().take(size).collect();
            assert!(read(&write(&stream, [7; 16])).unwrap() == ([7; 16], stream), "{size}");
        }
    }

    #[test]
    fn the_maps_of_free_blocks_hold_no_stream() {
        let file = write(&vec![1; 300_000], [7; 16]);
        assert_eq!(file[513 * 512..515 * 512], [0; 1024]);
    }
}
