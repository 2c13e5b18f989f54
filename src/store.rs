//! Reads and writes a project's files. No other module writes, and each write leaves a file whole:
//! either as it was, or as it should be.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::model::lines;
use crate::threads::side_by_side;

/// The largest project file that is read, in bytes.
const LARGEST: u64 = 64 << 20;

/// How many drafts are synced at once. A file system takes little longer for them than for one.
const SYNCS: usize = 16;

/// How the name of a draft ends.
pub(crate) const DRAFT: &str = ".platspec-tmp";

/// A project's folder. Files are named from it, with forward slashes.
#[derive(Clone, Debug)]
pub struct Store {
    root: PathBuf,
}

/// One file to write or delete.
#[derive(Clone, Debug)]
pub struct Edit {
    /// The file.
    pub file: String,
    /// What it held when it was read; nothing if it did not exist.
    pub before: Option<Vec<u8>>,
    /// What it is to hold; nothing to delete it.
    pub after: Option<String>,
    /// Whether it must reach the disk before the next one. A file that a hash guards need not.
    pub durable: bool,
}

impl Edit {
    /// A durable write.
    pub fn new(file: impl Into<String>, before: Option<impl Into<Vec<u8>>>, after: String) -> Self {
        Self {
            file: file.into(),
            before: before.map(Into::into),
            after: Some(after),
            durable: true,
        }
    }

    /// The same edit, or one that changes nothing where only a checkout's line ends differ.
    pub fn unless_only_line_ends(mut self) -> Self {
        let before = self.before.as_deref().and_then(|before| str::from_utf8(before).ok());
        if let Some((before, after)) = before.zip(self.after.as_mut())
            && before.lines().eq(after.lines())
        {
            before.clone_into(after);
        }
        self
    }

    /// Whether it changes anything.
    pub fn differs(&self) -> bool {
        self.before.as_deref() != self.after.as_deref().map(str::as_bytes)
    }
}

/// Keeps other runs from writing to the project until it is dropped.
#[derive(Debug)]
pub struct Lock(#[expect(dead_code, reason = "closing it releases the lock")] File);

impl Store {
    /// The store of a folder.
    pub fn new(root: &Path) -> Self {
        Self { root: root.to_owned() }
    }

    /// Where a file is.
    pub fn path(&self, file: &str) -> PathBuf {
        self.root.join(file)
    }

    /// A file's bytes, or nothing if it does not exist.
    pub fn bytes(&self, file: &str) -> Result<Option<Vec<u8>>> {
        let mut bytes = Vec::new();
        let read = |open: File| {
            bytes.reserve(open.metadata()?.len().min(LARGEST) as usize + 1);
            open.take(LARGEST + 1).read_to_end(&mut bytes)
        };
        match File::open(self.path(file)).and_then(read) {
            Ok(size) if size as u64 > LARGEST => {
                Err(Error::in_file(file, "it is over the limit of 64 MiB"))
            }
            Ok(_) => Ok(Some(bytes)),
            Err(error)
                if matches!(
                    error.kind(),
                    io::ErrorKind::NotFound | io::ErrorKind::NotADirectory
                ) =>
            {
                Ok(None)
            }
            Err(error) => Err(Error::in_file(file, format!("cannot read it: {error}"))),
        }
    }

    /// The text of a file that is only read, without its BOM.
    pub fn text(&self, file: &str) -> Result<Option<String>> {
        Ok(self.bytes(file)?.map(|bytes| encoding_rs::UTF_8.decode(&bytes).0.into_owned()))
    }

    /// The text of a file whose bytes must survive a rewrite, BOM and all.
    pub fn exact_text(&self, file: &str) -> Result<Option<String>> {
        self.bytes(file)?.map(String::from_utf8).transpose().map_err(|error| {
            let valid = error.as_bytes().utf8_chunks().next().map_or("", |chunk| chunk.valid());
            let line = lines::number(valid, valid.len());
            Error::on_line(file, line, format!("line {line} is not UTF-8: save the file as UTF-8"))
        })
    }

    /// The names in a folder, sorted; none if it does not exist.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).into_iter().flatten().flatten();
        let mut names: Vec<_> =
            entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
        names.sort();
        names
    }

    /// The file of this name in a folder, in whatever letter case it has.
    pub fn find(&self, folder: &str, name: &str) -> Option<String> {
        let names = self.list(folder).into_iter().filter(|own| own.eq_ignore_ascii_case(name));
        let own = names.min_by_key(|own| own != name)?;
        Some(if folder.is_empty() { own } else { format!("{folder}/{own}") })
    }

    /// Waits until no other run is writing to the project.
    pub fn lock(&self) -> Result<Lock> {
        let locked = self.lockable().and_then(|file| file.lock().map(|()| Lock(file)));
        locked.map_err(|error| {
            Error::in_file(&self.root.to_string_lossy(), format!("cannot lock it: {error}"))
        })
    }

    /// The folder itself, so that a lock leaves no file behind.
    #[cfg(not(windows))]
    fn lockable(&self) -> io::Result<File> {
        File::open(&self.root)
    }

    /// Windows cannot lock a folder, so a temporary file stands for it.
    #[cfg(windows)]
    fn lockable(&self) -> io::Result<File> {
        let name =
            crate::model::digest::digest(self.root.canonicalize()?.as_os_str().as_encoded_bytes());
        File::options()
            .create(true)
            .write(true)
            .truncate(false)
            .open(std::env::temp_dir().join(format!("platspec-{name}.lock")))
    }

    /// Makes the edits, in order. Every new text is on the disk before any file is replaced, so a
    /// full disk, a read-only file or a file that changed meanwhile leaves all of them as they were.
    pub fn commit(&self, edits: &[Edit]) -> Result<()> {
        for edit in edits {
            _ = fs::remove_file(draft_of(&self.target(edit)));
        }
        let edits: Vec<_> = edits.iter().filter(|edit| edit.differs()).collect();
        let staged = self.stage_all(&edits)?;
        for edit in edits.iter().filter(|edit| edit.durable) {
            if self.bytes(&edit.file)? != edit.before {
                return Err(Error::in_file(
                    &edit.file,
                    "it changed during this run, and is kept: run again",
                ));
            }
        }
        for (edit, staged) in edits.into_iter().zip(staged) {
            let done = match staged {
                Some(staged) => staged.replace(edit.durable),
                None => fs::remove_file(self.path(&edit.file)),
            };
            done.map_err(|error| unwritten(edit, error))?;
        }
        Ok(())
    }

    /// The file that an edit replaces. A link keeps pointing at it, but a page is never written
    /// through one.
    fn target(&self, edit: &Edit) -> PathBuf {
        let path = self.path(&edit.file);
        match fs::read_link(&path) {
            Ok(link) if edit.durable => {
                path.canonicalize().unwrap_or_else(|_| path.with_file_name(link))
            }
            _ => path,
        }
    }

    /// Puts each edit's text beside its file, and the durable ones on the disk.
    fn stage_all(&self, edits: &[&Edit]) -> Result<Vec<Option<Staged>>> {
        let (mut staged, mut unsynced) = (Vec::new(), Vec::new());
        for &edit in edits {
            let (draft, open) = self.stage(edit).map_err(|error| unwritten(edit, error))?.unzip();
            staged.push(draft);
            unsynced.extend(open.filter(|_| edit.durable).map(|open| (edit, open)));
            if unsynced.len() == SYNCS || staged.len() == edits.len() {
                let synced = side_by_side(unsynced.drain(..), |(edit, open)| {
                    open.sync_data().map_err(|error| unwritten(edit, error))
                });
                synced.into_iter().collect::<Result<()>>()?;
            }
        }
        Ok(staged)
    }

    /// Writes an edit's text beside its file, and leaves the draft open.
    fn stage(&self, edit: &Edit) -> io::Result<Option<(Staged, File)>> {
        let Some(text) = &edit.after else { return Ok(None) };
        let target = self.target(edit);
        let existing = fs::metadata(&target).ok();
        if existing.as_ref().is_some_and(|existing| existing.permissions().readonly()) {
            return Err(io::Error::other("it is read-only; make it writable and run again"));
        }
        fs::create_dir_all(target.parent().unwrap_or(&self.root))?;
        let staged = Staged { draft: draft_of(&target), target };
        let mut draft = File::create_new(&staged.draft)?;
        if let Some(existing) = existing {
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                _ = fchown(&draft, Some(existing.uid()), Some(existing.gid()));
            }
            draft.set_permissions(existing.permissions())?;
        }
        draft.write_all(text.as_bytes())?;
        Ok(Some((staged, draft)))
    }
}

fn unwritten(edit: &Edit, error: io::Error) -> Error {
    Error::in_file(&edit.file, format!("cannot write it: {error}"))
}

/// Where a file's next text waits. The name is fixed, so that a run clears what a killed one left.
fn draft_of(target: &Path) -> PathBuf {
    let name = target.file_name().unwrap_or_default().to_string_lossy();
    target.with_file_name(format!(".{name}{DRAFT}"))
}

/// A file's next text, waiting beside it.
struct Staged {
    draft: PathBuf,
    target: PathBuf,
}

impl Staged {
    fn replace(self, durable: bool) -> io::Result<()> {
        fs::rename(&self.draft, &self.target)?;
        // Not every system can sync a folder, and the file is whole either way.
        if let Some(folder) = self.target.parent().filter(|_| durable) {
            _ = File::open(folder).and_then(|folder| folder.sync_all());
        }
        Ok(())
    }
}

impl Drop for Staged {
    fn drop(&mut self) {
        _ = fs::remove_file(&self.draft);
    }
}
