//! Names one version of a match.

/// A version, and the random tag that was stored with it.
///
/// A failover to a standby can lose a match's last versions. Their numbers are then used again, but not their tags.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Head {
    pub version: u32,
    pub tag: i64,
}

impl Head {
    pub(super) fn from_columns(version: i64, tag: i64) -> Self {
        Self {
            version: version as u32,
            tag,
        }
    }
}
