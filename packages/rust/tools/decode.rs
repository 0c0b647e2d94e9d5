//! Reads a result as its type.

use std::collections::BTreeMap;

use serde_json::{Map, Value};

use crate::Mismatch;

/// A type that can be received.
pub trait Decode: Sized {
    /// Keys that a record lacks are passed over.
    fn decode(value: &Value) -> Result<Self, Mismatch>;

    /// Whether decoding would pass over none of the value's own keys.
    fn keeps(_value: &Value) -> bool {
        true
    }
}

fn expected(what: &str, value: &Value) -> Mismatch {
    let found: String = value.to_string().chars().take(80).collect();
    Mismatch::new(format!("must be {what}, but is {found}"))
}

fn as_object(value: &Value) -> Result<&Map<String, Value>, Mismatch> {
    value.as_object().ok_or_else(|| expected("an object", value))
}

fn field<'a>(record: &'a Value, key: &str) -> Result<Option<&'a Value>, Mismatch> {
    Ok(as_object(record)?.get(key))
}

/// Reads a field that must be there.
pub fn required<T: Decode>(record: &Value, key: &str) -> Result<T, Mismatch> {
    match field(record, key)? {
        Some(value) => T::decode(value),
        None => Err(Mismatch::new("is missing".into())),
    }
    .map_err(|mismatch| mismatch.under(key))
}

/// Reads a field that may be left out. Null counts as left out, unless the type has a place for it.
pub fn optional<T: Decode>(record: &Value, key: &str) -> Result<Option<T>, Mismatch> {
    match field(record, key)? {
        None => Ok(None),
        Some(Value::Null) => Ok(T::decode(&Value::Null).ok()),
        Some(_) => required(record, key).map(Some),
    }
}

/// Whether a record has no other keys than these.
pub fn within(record: &Value, keys: &[&str]) -> bool {
    record.as_object().is_some_and(|object| object.keys().all(|key| keys.contains(&key.as_str())))
}

/// Returns a record's entries, but for those with these keys.
pub fn besides(record: &Value, keys: &[&str]) -> Result<BTreeMap<String, Value>, Mismatch> {
    let others = as_object(record)?.iter().filter(|(key, _)| !keys.contains(&key.as_str()));
    Ok(others.map(|(key, value)| (key.clone(), value.clone())).collect())
}

/// Finds a value among an enum's members.
pub fn member(value: &Value, members: &[&str]) -> Result<usize, Mismatch> {
    members.iter().position(|member| value == member).ok_or_else(|| expected(&format!("one of {members:?}"), value))
}

/// One way to read a union: whether it keeps a value's keys, and how it decodes.
type Reading<T> = (fn(&Value) -> bool, fn(&Value) -> Result<T, Mismatch>);

/// Reads a union as the first option that fits and keeps all the keys, or else as the first that fits.
pub fn one_of<T>(value: &Value, name: &str, options: &[Reading<T>]) -> Result<T, Mismatch> {
    for wanted in [true, false] {
        for (keeps, decode) in options {
            if keeps(value) == wanted
                && let Ok(decoded) = decode(value)
            {
                return Ok(decoded);
            }
        }
    }
    Err(expected(name, value))
}

impl Decode for String {
    fn decode(value: &Value) -> Result<Self, Mismatch> {
        value.as_str().map(Self::from).ok_or_else(|| expected("a string", value))
    }
}

impl Decode for bool {
    fn decode(value: &Value) -> Result<Self, Mismatch> {
        value.as_bool().ok_or_else(|| expected("a boolean", value))
    }
}

impl Decode for i64 {
    fn decode(value: &Value) -> Result<Self, Mismatch> {
        // To JSON Schema, 1.0 is an integer.
        let whole = value.as_f64().filter(|n| n.fract() == 0.0 && n.abs() < Self::MAX as f64).map(|n| n as Self);
        value.as_i64().or(whole).ok_or_else(|| expected("an integer of 64 bits", value))
    }
}

impl Decode for f64 {
    fn decode(value: &Value) -> Result<Self, Mismatch> {
        value.as_f64().ok_or_else(|| expected("a number", value))
    }
}

impl Decode for Value {
    fn decode(value: &Value) -> Result<Self, Mismatch> {
        Ok(value.clone())
    }
}

impl<T: Decode> Decode for Option<T> {
    fn decode(value: &Value) -> Result<Self, Mismatch> {
        if value.is_null() { Ok(None) } else { T::decode(value).map(Some) }
    }
}

impl<T: Decode> Decode for Box<T> {
    fn decode(value: &Value) -> Result<Self, Mismatch> {
        T::decode(value).map(Box::new)
    }

    fn keeps(value: &Value) -> bool {
        T::keeps(value)
    }
}

/// What is done with each item or entry. The loops are not generic, so that a program does not compile them again.
type Visit<'a> = &'a mut dyn FnMut(&str, &Value) -> Result<(), Mismatch>;

fn each_item(list: &Value, visit: Visit) -> Result<(), Mismatch> {
    let items = list.as_array().ok_or_else(|| expected("a list", list))?;
    items.iter().enumerate().try_for_each(|(i, item)| visit("", item).map_err(|mismatch| mismatch.under(i)))
}

fn each_entry(map: &Value, visit: Visit) -> Result<(), Mismatch> {
    as_object(map)?.iter().try_for_each(|(key, value)| visit(key, value).map_err(|mismatch| mismatch.under(key)))
}

impl<T: Decode> Decode for Vec<T> {
    fn decode(value: &Value) -> Result<Self, Mismatch> {
        let mut list = Self::new();
        each_item(value, &mut |_, item| T::decode(item).map(|item| list.push(item)))?;
        Ok(list)
    }
}

impl<T: Decode> Decode for BTreeMap<String, T> {
    fn decode(value: &Value) -> Result<Self, Mismatch> {
        let mut map = Self::new();
        each_entry(value, &mut |key, value| T::decode(value).map(|value| drop(map.insert(key.into(), value))))?;
        Ok(map)
    }
}
