"""The linker flags that put :wasi_system in the place of wasi-libc's own functions."""

ZONE_FLAGS = ["--wrap=__secs_to_zone"]

FILE_FLAGS = ["--wrap=" + name for name in [
    "__wasi_fd_readdir",
    "__wasi_path_open",
    "__wasilibc_nocwd_faccessat",
    "__wasilibc_nocwd_fstatat",
    "chmod",
    "fchmod",
    "fchmodat",
    "fstat",
    "mkdir",
    "mkdirat",
    "open",
    "openat",
]]
