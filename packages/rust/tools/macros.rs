//! Stand-ins for derive macros. All that they write is inline, so only what a program uses becomes machine code.

/// Converts a struct, given its required fields, its optional ones, and any field for further keys.
#[macro_export]
macro_rules! record {
    ($name:ident { $($field:ident: $key:literal,)* } { $($optional:ident: $optional_key:literal,)* } $rest:ident) => {
        impl $crate::Encode for $name {
            #[inline]
            fn encode(&self) -> Result<$crate::Value, $crate::Mismatch> {
                $crate::Encode::encode(&$crate::Extended(
                    $crate::Fields(&[
                        $(($key, Some(&self.$field)),)* $(($optional_key, $crate::given(&self.$optional)),)*
                    ]),
                    &self.$rest,
                ))
            }
        }

        impl $crate::Decode for $name {
            #[inline]
            fn decode(value: &$crate::Value) -> Result<Self, $crate::Mismatch> {
                Ok(Self {
                    $($field: $crate::required(value, $key)?,)*
                    $($optional: $crate::optional(value, $optional_key)?,)*
                    $rest: $crate::besides(value, &[$($key,)* $($optional_key,)*])?,
                })
            }
        }
    };
    ($name:ident { $($field:ident: $key:literal,)* } { $($optional:ident: $optional_key:literal,)* }) => {
        impl $crate::Encode for $name {
            #[inline]
            fn encode(&self) -> Result<$crate::Value, $crate::Mismatch> {
                $crate::object(&[$(($key, Some(&self.$field)),)* $(($optional_key, $crate::given(&self.$optional)),)*])
            }
        }

        impl $crate::Decode for $name {
            #[inline]
            fn decode(value: &$crate::Value) -> Result<Self, $crate::Mismatch> {
                Ok(Self {
                    $($field: $crate::required(value, $key)?,)*
                    $($optional: $crate::optional(value, $optional_key)?,)*
                })
            }

            #[inline]
            fn keeps(value: &$crate::Value) -> bool {
                $crate::within(value, &[$($key,)* $($optional_key,)*])
            }
        }
    };
}

/// Converts an enum of strings, given its members in order. `Display` writes a member's string.
#[macro_export]
macro_rules! strings {
    ($name:ident { $($member:ident: $text:literal,)* }) => {
        impl std::fmt::Display for $name {
            #[inline]
            fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
                formatter.pad([$($text,)*][*self as usize])
            }
        }

        impl $crate::Encode for $name {
            #[inline]
            fn encode(&self) -> Result<$crate::Value, $crate::Mismatch> {
                $crate::Encode::encode([$($text,)*][*self as usize])
            }
        }

        impl $crate::Decode for $name {
            #[inline]
            fn decode(value: &$crate::Value) -> Result<Self, $crate::Mismatch> {
                Ok([$(Self::$member,)*][$crate::member(value, &[$($text,)*])?])
            }
        }
    };
}

/// Converts an enum with a variant for each option of a union.
#[macro_export]
macro_rules! one_of {
    ($name:ident { $($variant:ident: $type:ty,)* }) => {
        impl $crate::Encode for $name {
            #[inline]
            fn encode(&self) -> Result<$crate::Value, $crate::Mismatch> {
                match self {
                    $(Self::$variant(value) => $crate::Encode::encode(value),)*
                }
            }
        }

        impl $crate::Decode for $name {
            #[inline]
            fn decode(value: &$crate::Value) -> Result<Self, $crate::Mismatch> {
                $crate::one_of(value, stringify!($name), &[$((
                    <$type as $crate::Decode>::keeps,
                    |value| <$type as $crate::Decode>::decode(value).map(Self::$variant),
                ),)*])
            }
        }
    };
}
