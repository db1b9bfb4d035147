//! What a job has read and written, so that it need not run again while all of that is the same.
//!
//! A receipt holds the names of the files, and one digest, its *seal*, of the job, of the receipt's own bytes and of what
//! each file held. Checking makes the seal again from the files as they are. So there is no way for a receipt to hold
//! wrongly: one that is damaged, or is another job's, only fails to.

use std::{fmt, io};

use sha2::{Digest as _, Sha256};

use crate::source::means_no_file;

/// The SHA-256 of some content. It displays in hexadecimal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Digest(pub [u8; 32]);

impl Digest {
    /// That of a file's bytes. [`Receipt`] has an example.
    pub fn of(bytes: &[u8]) -> Self {
        Self(Sha256::digest(bytes).into())
    }

    /// That of a list, such as the words of a command line. Where one item ends and the next starts counts too.
    ///
    /// ```
    /// use dixel::batch::Digest;
    /// assert_ne!(Digest::of_list(["-DA", "B"]), Digest::of_list(["-D", "AB"]));
    /// ```
    pub fn of_list(items: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Self {
        let mut bytes = Vec::new();
        items.into_iter().for_each(|item| write_item(&mut bytes, item.as_ref()));
        Self::of(&bytes)
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (halves, _) = self.0.as_chunks();
        halves.iter().try_for_each(|&half| write!(f, "{:032x}", u128::from_be_bytes(half)))
    }
}

/// Proof that a job has made its outputs from its inputs, which holds for as long as both have the same content.
///
/// ```
/// use dixel::batch::{Digest, Receipt};
///
/// // All that decides the result, but for files.
/// let job = Digest::of_list(["dixel 0.1.0", "-T", "cs_6_0"]);
/// // A path at which an include was looked for in vain is an input too.
/// let inputs = [("a.hlsl", Some(Digest::of(b"source"))), ("near/b.h", None)];
/// let stored = Receipt::write(job, &inputs, &[("a.dxil", Digest::of(b"container"))], "");
///
/// let receipt = Receipt::read(&stored).unwrap();
/// let outputs = [Digest::of(b"container")];
/// let as_before = |path: &str| if path == "a.hlsl" { Ok(Digest::of(b"source")) } else { Err(std::io::ErrorKind::NotFound.into()) };
/// assert!(receipt.holds(job, as_before, &outputs));
/// assert!(!receipt.holds(job, |_| Ok(Digest::of(b"source")), &outputs));
/// ```
#[derive(Clone, Debug)]
pub struct Receipt<'a> {
    seal: Digest,
    /// The stored bytes after the seal.
    body: &'a [u8],
    inputs: Vec<&'a str>,
    outputs: Vec<&'a str>,
    note: &'a str,
}

impl<'a> Receipt<'a> {
    /// The bytes of a receipt for `job`, which must cover the flags and the compiler's identity.
    ///
    /// Each digest must be of the very bytes that were compiled or written, since a file may change at any time. An input
    /// without one is a path at which there was no file. `note` is the caller's, for the job's warnings, say.
    pub fn write(job: Digest, inputs: &[(&str, Option<Digest>)], outputs: &[(&str, Digest)], note: &str) -> Vec<u8> {
        let mut body = Vec::new();
        body.extend((inputs.len() as u64).to_le_bytes());
        write_item(&mut body, note.as_bytes());
        let names = inputs.iter().map(|&(name, _)| name).chain(outputs.iter().map(|&(name, _)| name));
        names.for_each(|name| write_item(&mut body, name.as_bytes()));
        let contents = inputs.iter().map(|&(_, digest)| digest).chain(outputs.iter().map(|&(_, digest)| Some(digest)));
        [&seal(job, &body, contents).0[..], &body].concat()
    }

    /// `None` if the bytes do not have the form of a receipt. Trust nothing in it until it [`holds`](Self::holds).
    pub fn read(bytes: &'a [u8]) -> Option<Self> {
        let (&seal, body) = bytes.split_first_chunk()?;
        let mut rest = body;
        let input_count = read_number(&mut rest)?;
        let note = read_text(&mut rest)?;
        let inputs = (0..input_count).map(|_| read_text(&mut rest)).collect::<Option<_>>()?;
        let mut outputs = Vec::new();
        while !rest.is_empty() {
            outputs.push(read_text(&mut rest)?);
        }
        Some(Self { seal: Digest(seal), body, inputs, outputs, note })
    }

    /// The names of the outputs.
    pub fn outputs(&self) -> &[&'a str] {
        &self.outputs
    }

    /// The note that it was written with.
    pub fn note(&self) -> &'a str {
        self.note
    }

    /// Whether running `job` would change nothing.
    ///
    /// `input` gives the digest of a file as it is now, or the error of reading it. `outputs` has those of the
    /// [`outputs`](Self::outputs).
    pub fn holds(&self, job: Digest, mut input: impl FnMut(&'a str) -> io::Result<Digest>, outputs: &[Digest]) -> bool {
        let content = |&path| match input(path) {
            Ok(digest) => Some(Some(digest)),
            Err(error) => means_no_file(&error).then_some(None),
        };
        let Some(inputs) = self.inputs.iter().map(content).collect::<Option<Vec<_>>>() else { return false };
        self.seal == seal(job, self.body, inputs.into_iter().chain(outputs.iter().copied().map(Some)))
    }
}

fn seal(job: Digest, body: &[u8], contents: impl Iterator<Item = Option<Digest>>) -> Digest {
    let mut hasher = Sha256::new().chain_update(job.0).chain_update((body.len() as u64).to_le_bytes());
    hasher.update(body);
    // No content is known that has zeros for its digest.
    contents.for_each(|content| hasher.update(content.map_or([0; 32], |digest| digest.0)));
    Digest(hasher.finalize().into())
}

fn write_item(bytes: &mut Vec<u8>, item: &[u8]) {
    bytes.extend((item.len() as u64).to_le_bytes());
    bytes.extend_from_slice(item);
}

fn read_number(rest: &mut &[u8]) -> Option<usize> {
    usize::try_from(u64::from_le_bytes(rest.split_off(..8)?.try_into().ok()?)).ok()
}

fn read_text<'a>(rest: &mut &'a [u8]) -> Option<&'a str> {
    let length = read_number(rest)?;
    str::from_utf8(rest.split_off(..length)?).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_damage_leaves_a_receipt_that_holds() {
        let [job, source, output] = [b"1", b"2", b"3"].map(|bytes| Digest::of(bytes));
        let stored = Receipt::write(job, &[("a", Some(source))], &[("b", output)], "note");
        let holds = |bytes: &[u8]| Receipt::read(bytes).is_some_and(|it| it.holds(job, |_| Ok(source), &[output]));
        assert!(holds(&stored));
        for position in 0..stored.len() {
            let mut changed = stored.clone();
            changed[position] ^= 1;
            assert!(!holds(&changed) && !holds(&stored[..position]), "byte {position}");
        }
    }
}
