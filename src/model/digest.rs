//! The hash that stands for a text in stored files.

use sha2::{Digest, Sha256};

/// A short hash, in hex.
pub(crate) fn digest(bytes: &[u8]) -> String {
    Sha256::digest(bytes)[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}
