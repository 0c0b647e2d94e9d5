"""The part of the guest that runs a program. Its modules are imported once, at build time, into the snapshot."""
