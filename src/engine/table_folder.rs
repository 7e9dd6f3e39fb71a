//! The folder of endgame tables. Each table is a file such as `english/2m1k-0m2k.table`.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use crate::draughts::endgame::{EndgameTables, Slice, Source, Table, max_pieces};
use crate::draughts::{Knowledge, TableSource, Variant};

const UNFINISHED_EXTENSION: &str = "part";
/// Each table keeps its file open. All variants together have fewer than this.
pub const MAX_OPEN_TABLES: u64 = 2048;

/// A file that cannot be used, and why.
#[derive(Debug, thiserror::Error)]
#[error("{}: {reason}", path.display())]
pub struct BadFile {
    path: PathBuf,
    reason: String,
}

impl BadFile {
    pub(super) fn new(path: impl Into<PathBuf>, reason: impl ToString) -> Self {
        Self {
            path: path.into(),
            reason: reason.to_string(),
        }
    }
}

/// What a folder has for one variant.
#[derive(Default)]
pub struct Contents {
    /// The sound tables.
    pub tables: Vec<Table>,
    /// The other files that have the name of a table.
    pub bad_files: Vec<BadFile>,
}

/// A folder that need not exist yet.
#[derive(Clone)]
pub struct TableFolder(PathBuf);

impl TableFolder {
    /// Nothing is read yet.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self(path.into())
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Where a table's file belongs.
    pub fn path_of(&self, variant: Variant, slice: Slice) -> PathBuf {
        self.0.join(variant.id()).join(format!("{slice}.table"))
    }

    /// Opens each table of `variant`, and reads it once to compare its checksums.
    pub fn read(&self, variant: Variant) -> Contents {
        let mut contents = Contents::default();
        for slice in Slice::all_up_to(max_pieces(variant).unwrap_or(0)) {
            match self.open(variant, slice) {
                Ok(table) => contents.tables.extend(table),
                Err(bad_file) => contents.bad_files.push(bad_file),
            }
        }
        contents
    }

    /// What an engine knows with these tables. A variant's are read when they are first needed, and `report` is then
    /// given each file that cannot be used.
    pub fn into_knowledge(self, report: fn(&BadFile)) -> Knowledge {
        Knowledge::default().with_tables(Arc::new(OpenFolder {
            folder: self,
            report,
            tables: Default::default(),
        }))
    }

    /// `None` if there is no such file.
    pub(super) fn open(&self, variant: Variant, slice: Slice) -> Result<Option<Table>, BadFile> {
        let path = self.path_of(variant, slice);
        let file = match File::open(&path) {
            Ok(file) => file,
            Err(error) if error.kind() == ErrorKind::NotFound => {
                let unfinished = path.with_extension(UNFINISHED_EXTENSION);
                if unfinished.exists() {
                    return Err(BadFile::new(unfinished, "its build did not finish"));
                }
                return Ok(None);
            }
            Err(error) => return Err(BadFile::new(path, error)),
        };
        let table = Table::open(variant, slice, OpenFile(Mutex::new(file)))
            .and_then(|table| table.check().map(|()| Some(table)));
        table.map_err(|error| BadFile::new(path, error))
    }

    /// The file gets its name only when it is whole, so a build that is killed leaves no unfinished table.
    pub(super) fn write(
        &self,
        variant: Variant,
        slice: Slice,
        bytes: &[u8],
    ) -> Result<(), BadFile> {
        let path = self.path_of(variant, slice);
        let unfinished = path.with_extension(UNFINISHED_EXTENSION);
        let write = || -> io::Result<()> {
            fs::create_dir_all(self.0.join(variant.id()))?;
            let mut file = File::create(&unfinished)?;
            file.write_all(bytes)?;
            file.sync_all()?;
            fs::rename(&unfinished, &path)
        };
        write().map_err(|error| BadFile::new(&path, error))
    }
}

struct OpenFolder {
    folder: TableFolder,
    report: fn(&BadFile),
    tables: [OnceLock<EndgameTables>; Variant::ALL.len()],
}

impl TableSource for OpenFolder {
    fn tables(&self, variant: Variant) -> &EndgameTables {
        self.tables[variant as usize].get_or_init(|| {
            let contents = self.folder.read(variant);
            contents.bad_files.iter().for_each(self.report);
            EndgameTables::new(variant, contents.tables)
        })
    }
}

/// A file is read and not mapped into memory, because a mapped file that shrinks would crash the program.
struct OpenFile(Mutex<File>);

impl Source for OpenFile {
    fn read(&self, range: Range<usize>) -> Option<Cow<'_, [u8]>> {
        let mut file = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(range.start as u64)).ok()?;
        // A damaged header may ask for gigabytes, so room is made beforehand only for one block.
        let mut bytes = Vec::with_capacity(range.len().min(u16::MAX.into()));
        let mut part = Read::take(&mut *file, range.len() as u64);
        let length = part.read_to_end(&mut bytes).ok()?;
        (length == range.len()).then_some(Cow::Owned(bytes))
    }
}
