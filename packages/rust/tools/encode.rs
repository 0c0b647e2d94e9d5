//! Turns arguments into JSON.

use std::collections::BTreeMap;

use serde_json::{Map, Number, Value};

use crate::Mismatch;

/// A type that can be sent.
pub trait Encode {
    /// Fails for a number that JSON lacks.
    fn encode(&self) -> Result<Value, Mismatch>;
}

/// An object's keys and values. A key without a value is left out.
pub struct Fields<'a>(pub &'a [(&'a str, Option<&'a dyn Encode>)]);

/// Fields, and an object with more.
pub struct Extended<'a>(pub Fields<'a>, pub &'a dyn Encode);

/// The value of an optional field.
pub fn given<T: Encode>(value: &Option<T>) -> Option<&dyn Encode> {
    value.as_ref().map(|value| value as _)
}

/// Encodes a record.
pub fn object(fields: &[(&str, Option<&dyn Encode>)]) -> Result<Value, Mismatch> {
    entries(&mut fields.iter().filter_map(|&(key, value)| Some((key, value?))))
}

// These two are not generic, so that a program does not compile them again for each type.
fn entries(entries: &mut dyn Iterator<Item = (&str, &dyn Encode)>) -> Result<Value, Mismatch> {
    let mut object = Map::new();
    for (key, value) in entries {
        object.insert(key.to_owned(), value.encode().map_err(|mismatch| mismatch.under(key))?);
    }
    Ok(Value::Object(object))
}

fn items(items: &mut dyn Iterator<Item = &dyn Encode>) -> Result<Value, Mismatch> {
    items.enumerate().map(|(i, item)| item.encode().map_err(|mismatch| mismatch.under(i))).collect()
}

impl Encode for Fields<'_> {
    fn encode(&self) -> Result<Value, Mismatch> {
        object(self.0)
    }
}

impl Encode for Extended<'_> {
    fn encode(&self) -> Result<Value, Mismatch> {
        match (self.0.encode()?, self.1.encode()?) {
            (Value::Object(listed), Value::Object(more)) => Ok(listed.into_iter().chain(more).collect()),
            (_, more) => Err(Mismatch::new(format!("must be extended by an object, not by {more}"))),
        }
    }
}

impl Encode for str {
    fn encode(&self) -> Result<Value, Mismatch> {
        Ok(self.into())
    }
}

impl Encode for String {
    fn encode(&self) -> Result<Value, Mismatch> {
        self.as_str().encode()
    }
}

impl Encode for bool {
    fn encode(&self) -> Result<Value, Mismatch> {
        Ok((*self).into())
    }
}

impl Encode for i64 {
    fn encode(&self) -> Result<Value, Mismatch> {
        Ok((*self).into())
    }
}

impl Encode for f64 {
    fn encode(&self) -> Result<Value, Mismatch> {
        // A whole number goes without a fraction, as from the other arms, since some servers read it as an integer.
        if self.fract() == 0.0 && self.abs() < 1e15 {
            return (*self as i64).encode();
        }
        Number::from_f64(*self)
            .map(Value::Number)
            .ok_or_else(|| Mismatch::new(format!("must be finite, but is {self}")))
    }
}

impl Encode for Value {
    fn encode(&self) -> Result<Value, Mismatch> {
        Ok(self.clone())
    }
}

impl<T: Encode> Encode for Option<T> {
    fn encode(&self) -> Result<Value, Mismatch> {
        match self {
            Some(value) => value.encode(),
            None => Ok(Value::Null),
        }
    }
}

impl<T: Encode + ?Sized> Encode for &T {
    fn encode(&self) -> Result<Value, Mismatch> {
        T::encode(self)
    }
}

impl<T: Encode> Encode for Box<T> {
    fn encode(&self) -> Result<Value, Mismatch> {
        T::encode(self)
    }
}

impl<T: Encode> Encode for [T] {
    fn encode(&self) -> Result<Value, Mismatch> {
        items(&mut self.iter().map(|item| item as _))
    }
}

impl<T: Encode> Encode for Vec<T> {
    fn encode(&self) -> Result<Value, Mismatch> {
        self.as_slice().encode()
    }
}

impl<T: Encode> Encode for BTreeMap<String, T> {
    fn encode(&self) -> Result<Value, Mismatch> {
        entries(&mut self.iter().map(|(key, value)| (key.as_str(), value as _)))
    }
}
