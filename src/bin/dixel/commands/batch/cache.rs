//! The folder of `--cache`: for each job that has succeeded, a receipt with its warnings.
//!
//! It holds no outputs, and nothing in it is believed before the files bear it out. So it needs no lock, and whatever
//! happens to it costs only time. A job's file is named by the digest of its words. Checkouts that share the folder have the
//! same words but perhaps other sources, so the file has a receipt for each of the last few.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::{env, fs, io};

use dixel::batch::{Digest, Receipt};

use super::warnings;
use crate::job::Task;
use crate::job::disk::{self, Disk, Log};
use crate::support::table::{CacheNotWritten, CannotRead, CannotWrite};
use crate::support::{Claims, Message, Output, Result, interrupt};

const MOST_CHECKOUTS: usize = 8;

pub struct Cache {
    folder: PathBuf,
    compiler: Digest,
    /// That of the current folder's path. It only says which receipt to try first, and which to replace.
    checkout: Digest,
    /// Why a receipt could not be written.
    failure: OnceLock<String>,
}

/// Where a job's receipt is kept, and what it must be for.
pub struct Key {
    file: PathBuf,
    job: Digest,
}

/// A job whose outputs are as it would make them.
pub struct Hit {
    inputs: Vec<String>,
    outputs: Vec<Output>,
    pub main_output: Option<Digest>,
    pub warnings: Vec<Message>,
}

/// One receipt in a job's file, which is a row of the checkout's digest, the receipt's length and the receipt.
struct Stored<'a> {
    checkout: Digest,
    receipt: &'a [u8],
}

impl Cache {
    pub fn open(folder: &Path) -> Result<Self> {
        fs::create_dir_all(folder).map_err(|cause| CannotWrite { path: folder.display().to_string(), cause })?;
        let compiler = compiler(folder).map_err(|cause| CannotRead { path: "dixel's own program".into(), cause })?;
        let checkout = Digest::of(env::current_dir().unwrap_or_default().as_os_str().as_encoded_bytes());
        Ok(Self { folder: folder.into(), compiler, checkout, failure: OnceLock::new() })
    }

    pub fn key(&self, words: &[String], task: &Task) -> Key {
        let words = Digest::of_list(words);
        let job = Digest::of_list([self.compiler, words].into_iter().chain(task.named_files()).map(|digest| digest.0));
        Key { file: self.folder.join(words.to_string()), job }
    }

    pub fn find(&self, key: &Key, disk: &mut Disk) -> Option<Hit> {
        let file = disk::read_ordinary(&key.file).ok()?;
        let mut candidates: Vec<_> = stored_in(&file).collect();
        candidates.sort_by_key(|stored| stored.checkout != self.checkout);
        candidates.iter().find_map(|stored| Hit::of(&Receipt::read(stored.receipt)?, key.job, disk))
    }

    /// For a job that has succeeded.
    pub fn keep(&self, key: &Key, log: &Log, messages: &[Message]) {
        let Log { inputs: Some(inputs), outputs: Some(outputs), has_stream: false } = log else { return };
        let receipt = Receipt::write(key.job, &borrowed(inputs), &borrowed(outputs), &warnings::write(messages));
        let earlier = disk::read_ordinary(&key.file).unwrap_or_default();
        let others = stored_in(&earlier).filter(|stored| stored.checkout != self.checkout);
        let mut file = Vec::new();
        for Stored { checkout, receipt } in
            [Stored { checkout: self.checkout, receipt: &receipt }].into_iter().chain(others)
        {
            file.extend_from_slice(&[&checkout.0[..], &(receipt.len() as u64).to_le_bytes(), receipt].concat());
        }
        if let Err(cause) = replace(&key.file, &file)
            && interrupt::check().is_ok()
        {
            self.failure.get_or_init(|| cause);
        }
    }

    pub fn warning(self) -> Option<Message> {
        self.failure.into_inner().map(|cause| Message::from(CacheNotWritten { cause }).into_warning())
    }
}

impl Hit {
    fn of(receipt: &Receipt, job: Digest, disk: &mut Disk) -> Option<Self> {
        let outputs: Vec<_> = receipt.outputs().iter().map(|name| Output::new(name.as_ref())).collect();
        let digests = outputs.iter().map(|output| Some(Digest::of(&output.content()?))).collect::<Option<Vec<_>>>()?;
        let mut inputs = Vec::new();
        let input = |path: &str| {
            let file = disk.look_at(path.as_ref())?;
            inputs.push(path.to_owned());
            Ok(file.digest())
        };
        let warnings = receipt.holds(job, input, &digests).then(|| warnings::read(receipt.note()))??;
        Some(Self { inputs, outputs, main_output: digests.last().copied(), warnings })
    }

    pub fn claim_inputs(&self, claims: &mut Claims) {
        self.inputs.iter().for_each(|input| claims.input(input.as_ref()));
    }

    pub fn claim_outputs(&self, claims: &mut Claims) -> Result<()> {
        self.outputs.iter().try_for_each(|output| claims.output(output))
    }
}

/// It ends at the first damage.
fn stored_in(mut file: &[u8]) -> impl Iterator<Item = Stored<'_>> {
    let next = move || {
        let checkout = Digest(file.split_off(..size_of::<Digest>())?.try_into().ok()?);
        let length = u64::from_le_bytes(file.split_off(..size_of::<u64>())?.try_into().ok()?);
        Some(Stored { checkout, receipt: file.split_off(..usize::try_from(length).ok()?)? })
    };
    std::iter::from_fn(next).take(MOST_CHECKOUTS)
}

fn borrowed<T: Copy>(files: &[(String, T)]) -> Vec<(&str, T)> {
    files.iter().map(|(name, digest)| (name.as_str(), *digest)).collect()
}

/// Others may write the folder, so a link or a pipe in it is not followed. The error is the cause.
fn replace(file: &Path, bytes: &[u8]) -> Result<(), String> {
    let output = Output::new(file);
    if output.file() != Some(file) {
        return Err(format!("{} is not an ordinary file", file.display()));
    }
    output.write(bytes).map_err(|error| error.message.clone())
}

/// The digest of this program's file.
///
/// Hashing it takes as long as checking a hundred jobs. So the folder remembers the digest, under all that the system says of
/// the file but the time of its last use.
fn compiler(folder: &Path) -> io::Result<Digest> {
    let program = env::current_exe()?;
    let found = fs::metadata(&program)?;
    #[cfg(unix)]
    let changes = {
        use std::os::unix::fs::MetadataExt;
        (found.dev(), found.ino(), found.ctime(), found.ctime_nsec())
    };
    #[cfg(not(unix))]
    let changes = found.created().ok();
    let state = Digest::of(format!("{program:?} {} {:?} {changes:?}", found.len(), found.modified()?).as_bytes());
    let file = folder.join(state.to_string());
    let with_check = |digest: Digest| [digest.0, Digest::of_list([state.0, digest.0]).0].concat();

    let stored = disk::read_ordinary(&file).unwrap_or_default();
    if let Some(digest) = stored.first_chunk().copied().map(Digest).filter(|&digest| with_check(digest) == stored) {
        return Ok(digest);
    }
    let digest = Digest::of(&fs::read(&program)?);
    // If the folder cannot be written, the first receipt will tell.
    _ = replace(&file, &with_check(digest));
    Ok(digest)
}
