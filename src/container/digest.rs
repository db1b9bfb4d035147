//! The digest in a container's header: MD5's block function with a padding of its own.

use std::ops::Range;

use md5::block_api::compress;

use crate::codes::codes;

/// Where the digest stands. It covers all that follows it.
pub(super) const FIELD: Range<usize> = 4..20;

codes! {
    /// What the digest in a container's header says.
    #[non_exhaustive]
    pub enum DigestState {
        /// It is the hash of the content, so Direct3D loads the container.
        Valid = 0, "valid";
        /// It is zero, and Direct3D refuses the container.
        Unsigned = 1, "unsigned";
        /// It asks the runtime to skip the check, which the Agility SDK does from 1.615.
        Bypass = 2, "bypass";
        /// It asks the runtime to skip the check in developer mode.
        PreviewBypass = 3, "preview-bypass";
        /// It is the hash of something else.
        Wrong = 4, "wrong";
    }
}

/// `container` holds at least a header, here and in [`sign`].
pub(super) fn state(container: &[u8]) -> DigestState {
    match &container[FIELD] {
        found if found == [0; 16] => DigestState::Unsigned,
        found if found == [1; 16] => DigestState::Bypass,
        found if found == [2; 16] => DigestState::PreviewBypass,
        found if found == hash(&container[FIELD.end..]) => DigestState::Valid,
        _ => DigestState::Wrong,
    }
}

pub(super) fn sign(container: &mut [u8]) {
    let digest = hash(&container[FIELD.end..]);
    container[FIELD].copy_from_slice(&digest);
}

/// The last block opens with the length in bits, and closes with twice the length in bytes plus one.
fn hash(message: &[u8]) -> [u8; 16] {
    let mut state = [0x6745_2301, 0xefcd_ab89, 0x98ba_dcfe, 0x1032_5476];
    let (blocks, tail) = message.as_chunks();
    compress(&mut state, blocks);

    let mut rest = [0; 64];
    rest[..tail.len()].copy_from_slice(tail);
    rest[tail.len()] = 0x80;
    let mut last = [0; 64];
    if tail.len() < 56 {
        last[4..60].copy_from_slice(&rest[..56]);
    } else {
        compress(&mut state, &[rest]);
    }
    let length = message.len() as u32;
    last[..4].copy_from_slice(&(length << 3).to_le_bytes());
    last[60..].copy_from_slice(&(length << 1 | 1).to_le_bytes());
    compress(&mut state, &[last]);
    std::array::from_fn(|index| state[index / 4].to_le_bytes()[index % 4])
}

#[cfg(test)]
mod tests {
    /// The lengths lie on both sides of the point where the padding needs a second block.
    #[test]
    fn agrees_with_an_independent_implementation() {
        let known = [
            (0, 0x140d60f6b775e2ba4e4abed401b2e9a1),
            (55, 0x842e55534ba93daa93e94bd5af9b0c03),
            (56, 0x00f9cc964ff2ec81959d4a3f092ce63f),
            (63, 0x4400d428a41d0e75dc98b936693f7bfb),
            (64, 0xf42eb06ca921c878e435e3b8d4f92b13),
            (300, 0xed73ccefcfaa413c56f73fc45129d50c),
        ];
        for (length, digest) in known {
            let message: Vec<u8> = (0..length).map(|index: u32| index as u8).collect();
            assert_eq!(u128::from_be_bytes(super::hash(&message)), digest, "{length} bytes");
        }
    }
}
