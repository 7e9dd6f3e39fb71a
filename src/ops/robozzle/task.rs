//! The level and the program of a request, from whichever fields hold them.

use super::level::{Described, LevelId, LevelInput, SitePuzzle, campaign_level};
use super::program::{ProgramForm, read_program};
use crate::ops::lenient::Object;
use crate::ops::{ApiError, Code};
use crate::robozzle::{Link, LinkError, Program};

/// The fields that every request has. Each lists them itself, as serde cannot flatten a struct into one that
/// refuses unknown fields.
#[derive(Default)]
pub(crate) struct TaskFields {
    pub level: Option<Object<LevelInput>>,
    pub puzzle: Option<Object<SitePuzzle>>,
    pub level_id: Option<LevelId>,
    pub link: Option<String>,
    pub program: Option<ProgramForm>,
    pub program_text: Option<ProgramForm>,
}

impl TaskFields {
    /// The level, and the program if there is one. The level admits it.
    pub fn read(self) -> Result<(Described, Option<Program>), ApiError> {
        let link = read_link(self.link.as_deref())?;
        let mut sources = [
            ("level", self.level.map(|Object(level)| level.check())),
            ("puzzle", self.puzzle.map(|Object(puzzle)| puzzle.check())),
            ("level_id", self.level_id.map(campaign_level)),
            (
                "link",
                link.design.map(|level| {
                    Ok(Described {
                        level,
                        title: link.title,
                        about: link.about,
                    })
                }),
            ),
        ]
        .into_iter()
        .filter_map(|(field, level)| Some((field, level?)));

        let described = match (sources.next(), sources.next(), link.puzzle) {
            (Some((_, level)), None, _) => level?,
            (Some((first, _)), Some(("link", _)), _) => {
                let message = format!("the link holds a level, and so does {first}; send one");
                return Err(ApiError::at("link", Code::ConflictingFields, message));
            }
            (Some((first, _)), Some((second, _)), _) => {
                return Err(ApiError::conflict(second, first));
            }
            (None, _, Some(number)) => {
                let message = format!(
                    "the link only names robozzle.com's puzzle {number}, and this service has no copy of it; \
                    send the level too, in puzzle or level"
                );
                return Err(ApiError::missing("puzzle", message));
            }
            (None, _, None) => {
                let message = "one of level, puzzle, level_id and a link with a design is required";
                return Err(ApiError::missing("level", message));
            }
        };
        let program = read_program(
            &described.level,
            self.program,
            self.program_text,
            link.program,
        )?;
        Ok((described, program))
    }
}

/// No link, or a blank one, holds nothing.
pub(crate) fn read_link(text: Option<&str>) -> Result<Link, ApiError> {
    let text = text.filter(|text| !text.trim().is_empty());
    text.map_or(Ok(Link::default()), str::parse)
        .map_err(|error| {
            let code = match error {
                LinkError::Level(_) => Code::InvalidLevel,
                LinkError::Twice(_) => Code::ConflictingFields,
                _ => Code::InvalidLink,
            };
            ApiError::at("link", code, error)
        })
}

pub(crate) fn missing_program() -> ApiError {
    ApiError::missing(
        "program",
        "one of program, program_text and a link with a program is required",
    )
}
