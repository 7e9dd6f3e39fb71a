//! The start of every file of the engine: what kind of file it is, and a checksum of its contents.
//!
//! It is four letters for the kind, and then three little-endian 32-bit numbers: the format, the length of the
//! contents, and their CRC-32.

/// The bytes before the contents.
pub(super) const HEADER_BYTES: usize = 16;

/// Why a file of weights or an endgame table cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum FileError {
    #[error("it is not {0}")]
    WrongKind(&'static str),
    #[error("it has format {0}, which this release does not read")]
    UnknownFormat(u32),
    #[error("it is incomplete")]
    Incomplete,
    #[error("it is damaged")]
    Damaged,
    #[error("it is for {0}")]
    WrongSubject(String),
}

/// One kind of file.
pub(super) struct Envelope {
    pub magic: [u8; 4],
    pub format: u32,
    /// Such as "an endgame table".
    pub name: &'static str,
}

impl Envelope {
    pub fn seal(&self, contents: &[u8]) -> Vec<u8> {
        let numbers = [
            self.format,
            contents.len() as u32,
            crc32fast::hash(contents),
        ];
        let numbers = numbers.map(u32::to_le_bytes);
        [&self.magic, numbers.as_flattened(), contents].concat()
    }

    /// The length of the header and the contents together, from the header alone.
    pub fn length(&self, file: &[u8]) -> Result<usize, FileError> {
        let (length, _) = self.read_header(file)?;
        Ok(HEADER_BYTES.saturating_add(length))
    }

    /// The checked contents. Other data may follow them in `file`.
    pub fn open<'a>(&self, file: &'a [u8]) -> Result<&'a [u8], FileError> {
        let (length, checksum) = self.read_header(file)?;
        let contents = file[HEADER_BYTES..].get(..length);
        let contents = contents.ok_or(FileError::Incomplete)?;
        if crc32fast::hash(contents) != checksum {
            return Err(FileError::Damaged);
        }
        Ok(contents)
    }

    fn read_header(&self, file: &[u8]) -> Result<(usize, u32), FileError> {
        let &[magic, format, length, checksum, ..] = file.as_chunks().0 else {
            return Err(FileError::Incomplete);
        };
        let [format, length, checksum] = [format, length, checksum].map(u32::from_le_bytes);
        if magic != self.magic {
            return Err(FileError::WrongKind(self.name));
        }
        if format != self.format {
            return Err(FileError::UnknownFormat(format));
        }
        Ok((length as usize, checksum))
    }
}
