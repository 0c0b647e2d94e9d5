// Package version holds gg's version.
package version

// Number is set at link time from //:version.bzl.
var Number = "unreleased"
