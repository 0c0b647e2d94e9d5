# LLVM 22 no longer defines the tag of C++ exceptions in every object, and libunwind 20 does not define it yet.
.tagtype __cpp_exception i32
.globl __cpp_exception
__cpp_exception:
