"""gg's version, which the binary prints and the release archive is named by."""

VERSION = "0.2.0"
