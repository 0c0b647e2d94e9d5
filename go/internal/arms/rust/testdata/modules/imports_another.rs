// A module is built against the SDK and the library set alone.
extern crate grid;
