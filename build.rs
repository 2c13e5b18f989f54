//! Fingerprints the extraction rules, so that a snapshot knows whether they have changed since.

use std::path::Path;
use std::{fs, io};

const RULES: [&str; 3] = ["src/extract", "src/language", "src/page"];

fn main() -> io::Result<()> {
    let mut hash = 0xcbf2_9ce4_8422_2325;
    for folder in RULES {
        println!("cargo::rerun-if-changed={folder}");
        absorb(Path::new(folder), &mut hash)?;
    }
    println!("cargo::rustc-env=PLATSPEC_RULES={hash:016x}");
    Ok(())
}

/// FNV-1a over the sources, without the carriage returns that a Windows checkout adds.
fn absorb(path: &Path, hash: &mut u64) -> io::Result<()> {
    if path.is_dir() {
        let entries = fs::read_dir(path)?.map(|entry| Ok(entry?.path()));
        let mut entries = entries.collect::<io::Result<Vec<_>>>()?;
        entries.sort();
        return entries.iter().try_for_each(|entry| absorb(entry, hash));
    }
    if path.extension().is_some_and(|extension| extension == "rs" || extension == "toml") {
        for byte in fs::read(path)?.into_iter().filter(|&byte| byte != b'\r') {
            *hash = (*hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        }
    }
    Ok(())
}
