//! Not the comment of the first item.
#![allow(dead_code)]

use std::fmt;

pub use std::collections::{BTreeMap as Sorted, hash_map::*};

/// Cells in rows.
///
/// The first row is the top.
#[derive(Clone, Default)]
pub struct Grid<T, const WIDTH: usize = { 1 + 2 }> {
    /// Row by row.
    pub cells: Vec<T>,
}

impl<T: Clone> Grid<T>
where
    T: for<'a> PartialEq<&'a str>,
{
    /// Counts the rows.
    pub fn rows(&self) -> usize {
        self.cells.len() / 3
    }

    fn private(&self) {}
}

impl<T> fmt::Display for Grid<T> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}{}", '}', r#"" } pub fn in_string() {"#)
    }
}

/* A comment /* in a comment */ pub fn in_comment() {} */

pub struct Row(pub u8);

/**
 * Has an area.
 */
pub trait Shape {
    fn area(&self) -> u32;
    fn double(&self) -> u32 {
        self.area() * 2
    }
}

pub const SMALL: bool = 1 < 2;
pub static ORIGIN: Row = Row { 0: 0 };
pub const LONG: &str = "a value that is far too long to be worth a place in the documentation of a module";

#[doc = " Keeps some rows."]
pub fn keep<'a, F: Fn(u8) -> bool>(Row(_): Row, _: F, _: &'a gg::files::DirEntry) -> impl Iterator<Item = Grid<u8>> + 'a {
    std::iter::empty()
}

pub const unsafe extern "C" fn r#type() {}

pub mod units {
    pub fn inch() -> f64 {
        2.54
    }
}

#[macro_export]
macro_rules! twice {
    ($value:expr) => {
        $value * 2
    };
}

thread_local!(static CALLS: u8 = const { 0 });
pub(crate) fn in_crate() {}
fn private() {}

#[doc(hidden)]
pub fn hidden() {}

#[cfg(test)]
pub mod tests {
    pub fn in_tests() {}
}
