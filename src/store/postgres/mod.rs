//! PostgreSQL: its address, connecting to it, and hearing from other replicas through it.

mod connect;
mod listen;
mod parameters;
mod target;
mod url;

pub(super) use connect::connect;
pub use listen::Notice;
pub(super) use listen::{CHANNEL, listen};
pub use target::Target;
