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
    /// The followers of a deleted match are told of a head that it cannot have. They look for it, and so find out.
    pub const DELETED: Self = Self {
        version: u32::MAX,
        tag: 0,
    };

    pub(super) fn from_columns(version: i64, tag: i64) -> Self {
        Self {
            version: version as u32,
            tag,
        }
    }
}
