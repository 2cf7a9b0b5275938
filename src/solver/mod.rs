//! The mathematics: validated values in, exact answers out.
//!
//! Every number is a [`Bounded`], which cannot hold a value outside its range. Within those
//! ranges every result fits an `i64`, so nothing here can overflow or panic.
//!
//! ```
//! use queenside::solver::attacks::{Board, Side};
//!
//! let board = Board::new(Side::new(100)?, Side::new(223)?);
//! assert_eq!(board.attacks().total(), 10_907_100);
//! assert!(Side::new(-1).is_err());
//! # Ok::<(), queenside::solver::OutOfRange>(())
//! ```

pub mod attacks;
mod bounded;
pub mod queen;
pub mod steps;

pub use bounded::{Bounded, OutOfRange};
