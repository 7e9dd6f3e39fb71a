//! Programs, and their text form: `_FrRrR_1|||||`.

use std::fmt::{self, Write};
use std::str::FromStr;

use super::Color;

/// How many functions a program has.
pub const FUNCTIONS: usize = 5;
/// The most slots in a function, empty ones included.
pub const MAX_SLOTS: usize = 20;

const ACTION_LETTERS: &str = "FRLrgb12345";
const CONDITION_LETTERS: &str = "rgb";

/// One of F1 to F5.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Function(u8);

impl Function {
    /// F1, which runs first, to F5.
    pub const ALL: [Self; FUNCTIONS] = [Self(0), Self(1), Self(2), Self(3), Self(4)];

    /// 0 for F1, and so on.
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

impl fmt::Display for Function {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "F{}", self.0 + 1)
    }
}

/// What a slot does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Action {
    Forward,
    Right,
    Left,
    Paint(Color),
    Call(Function),
}

impl Action {
    /// The action with this command number: 0 forward, 1 right, 2 left, 3 to 5 paint, 6 to 10 call.
    pub fn from_number(number: usize) -> Option<Self> {
        match number {
            0..3 => Some([Self::Forward, Self::Right, Self::Left][number]),
            3..6 => Some(Self::Paint(Color::ALL[number - 3])),
            _ => Function::ALL.get(number - 6).copied().map(Self::Call),
        }
    }

    /// The inverse of [`Action::from_number`].
    pub fn number(self) -> usize {
        match self {
            Self::Forward => 0,
            Self::Right => 1,
            Self::Left => 2,
            Self::Paint(color) => 3 + color as usize,
            Self::Call(function) => 6 + function.index(),
        }
    }
}

/// A filled slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Instruction {
    /// What it does.
    pub action: Action,
    /// If set, it acts only on a tile of this colour.
    pub condition: Option<Color>,
}

impl Instruction {
    pub(super) fn runs_on(self, color: Color) -> bool {
        self.condition.is_none_or(|wanted| wanted == color)
    }
}

/// Why a program cannot be read, or cannot run on a level. A `slot` counts from 0; messages count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum ProgramError {
    #[error("a program has at most {FUNCTIONS} functions")]
    TooManyFunctions,
    #[error("{0} has more than {MAX_SLOTS} slots, empty ones included")]
    TooManySlots(Function),
    #[error("{function} slot {}: {found:?} is not a condition; a slot starts with _, r, g or b", slot + 1)]
    Condition {
        function: Function,
        slot: usize,
        found: char,
    },
    #[error("{function} slot {}: {found:?} is not an action; use F, L, R, 1 to 5, or r, g, b to paint", slot + 1)]
    Action {
        function: Function,
        slot: usize,
        found: char,
    },
    #[error("{function} slot {} has a condition but no action; a slot is two characters, such as _F", slot + 1)]
    HalfSlot { function: Function, slot: usize },
    #[error("{function} slot {} is one too many: this level lets {function} fill {allowed}", slot + 1)]
    Overfull {
        function: Function,
        slot: usize,
        allowed: usize,
    },
    #[error("{function} slot {} paints {color}, which this level does not allow", slot + 1)]
    Paint {
        function: Function,
        slot: usize,
        color: Color,
    },
}

/// Five functions of at most [`MAX_SLOTS`] slots, which may be empty.
///
/// ```
/// use tablero::robozzle::{Function, Program};
///
/// // F1 goes forward and calls F2. F2 turns right on red, and calls F1.
/// let program: Program = "_F_2|rR_1".parse()?;
/// assert_eq!(program.length(), 4);
/// assert_eq!(program.slots(Function::ALL[1]).len(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Program(pub(super) [Vec<Option<Instruction>>; FUNCTIONS]);

impl Program {
    /// Takes the slots of each function, F1 first. Functions left out are empty.
    ///
    /// # Errors
    ///
    /// There are more than [`FUNCTIONS`] functions, or one has more than [`MAX_SLOTS`] slots.
    pub fn new(
        functions: impl IntoIterator<Item = Vec<Option<Instruction>>>,
    ) -> Result<Self, ProgramError> {
        let mut program = Self::default();
        for (index, slots) in functions.into_iter().enumerate() {
            let function = *Function::ALL
                .get(index)
                .ok_or(ProgramError::TooManyFunctions)?;
            if slots.len() > MAX_SLOTS {
                return Err(ProgramError::TooManySlots(function));
            }
            program.0[index] = slots;
        }
        Ok(program)
    }

    /// The slots of `function`.
    pub fn slots(&self, function: Function) -> &[Option<Instruction>] {
        &self.0[function.index()]
    }

    /// How many slots are filled.
    pub fn length(&self) -> usize {
        self.instructions().count()
    }

    pub(super) fn instructions(&self) -> impl Iterator<Item = &Instruction> {
        self.0.iter().flatten().flatten()
    }
}

impl FromStr for Program {
    type Err = ProgramError;

    fn from_str(text: &str) -> Result<Self, ProgramError> {
        let mut parts = text
            .trim_end_matches(|letter: char| letter == '|' || letter.is_whitespace())
            .split('|');
        let functions = Function::ALL
            .into_iter()
            .zip(&mut parts)
            .map(|(function, part)| read_function(function, part));
        let program = Self::new(functions.collect::<Result<Vec<_>, _>>()?)?;
        if parts.next().is_some() {
            Err(ProgramError::TooManyFunctions)
        } else {
            Ok(program)
        }
    }
}

fn read_function(function: Function, text: &str) -> Result<Vec<Option<Instruction>>, ProgramError> {
    let mut letters = text.chars().filter(|letter| !letter.is_whitespace());
    let mut slots = Vec::new();
    while let Some(found) = letters.next() {
        let slot = slots.len();
        let condition = CONDITION_LETTERS.find(found).map(|index| Color::ALL[index]);
        if condition.is_none() && found != '_' {
            return Err(ProgramError::Condition {
                function,
                slot,
                found,
            });
        }
        let found = letters
            .next()
            .ok_or(ProgramError::HalfSlot { function, slot })?;
        let action = ACTION_LETTERS.find(found).and_then(Action::from_number);
        if action.is_none() && found != '_' {
            return Err(ProgramError::Action {
                function,
                slot,
                found,
            });
        }
        slots.push(action.map(|action| Instruction { action, condition }));
    }
    Ok(slots)
}

/// A slot's condition and action.
pub(crate) fn slot_text(slot: Option<Instruction>) -> [char; 2] {
    let letter = |letters: &str, index: Option<usize>| {
        index
            .and_then(|index| letters.chars().nth(index))
            .unwrap_or('_')
    };
    [
        letter(
            CONDITION_LETTERS,
            slot.and_then(|held| held.condition)
                .map(|color| color as usize),
        ),
        letter(ACTION_LETTERS, slot.map(|held| held.action.number())),
    ]
}

impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for slots in &self.0 {
            for letter in slots.iter().copied().flat_map(slot_text) {
                f.write_char(letter)?;
            }
            f.write_char('|')?;
        }
        Ok(())
    }
}
