#!/usr/bin/env bash
# assemble.sh CLANG ZIG LIBC SRC OUT: lays out a wasi-sdk in OUT and builds its libc++ with exceptions.
# CLANG and ZIG are binaries in their conda prefixes, LIBC is what libc.sh wrote, and SRC is this package's src.
set -euo pipefail
llvm=${1%/bin/*} zig=${2%/bin/*}/lib/zig libc=$3 src=$4 out=$5
target=wasm32-wasip1
sysroot=$out/share/wasi-sysroot
headers=share/wasi-sysroot/include/$target/c++/v1
libs=$sysroot/lib/$target
builtins=$out/lib/clang/22/lib/wasm32-unknown-wasip1
objects=$(mktemp -d)
trap 'rm -rf "$objects"' EXIT

clang=("$out/bin/clang" -no-canonical-prefixes "--target=$target" "--sysroot=$sysroot" -w
  -fwasm-exceptions -mllvm -wasm-use-legacy-eh=false)

copy_tools() {
  mkdir -p "$out/bin" "$out/lib/clang/22/include"
  cp "$llvm/bin/clang-22" "$out/bin/clang"
  cp "$llvm/bin/clang-22" "$out/bin/clang++"
  cp "$llvm/bin/lld" "$out/bin/wasm-ld"
  cp "$llvm/bin/llvm-ar-22" "$out/bin/llvm-ar"
  cp "$src/wasm32-unknown-wasip1.cfg" "$out/bin/"
  # The tools look for their libraries in $ORIGIN/../lib.
  cp "$llvm"/lib/*.so.* "$out/lib/"
  cp "$llvm"/lib/clang/22/include/*.h "$out/lib/clang/22/include/"
}

copy_libc() {
  mkdir -p "$sysroot/include/$target" "$libs" "$builtins"
  cp -rL --no-preserve=mode "$zig"/libc/include/{generic-musl,wasm-wasi-musl}/. "$sysroot/include/$target/"
  # Address 0 is ordinary memory, so only a sanitizer can catch a null string, and it must be told which is one.
  sed -i -E 's/^(.*\bstr(len|cpy|cat|cmp|chr|rchr|str|dup) \(.*\));$/\1 __attribute__((__nonnull__));/' "$sysroot/include/$target/string.h"
  # It would also stop a copy of no bytes from an empty vector, which works everywhere else.
  sed -i -E '/\bmem(cpy|move|set)\(/s/, __nonnull__\([0-9, ]+\)//' "$sysroot/include/$target/__functions_memcpy.h"
  cp "$libc/libcompiler_rt.a" "$builtins/libclang_rt.builtins.a"
  # zig has rewritten a part of libc in its own language, and keeps that part in a second archive.
  "$out/bin/llvm-ar" qcsLD "$libs/libc.a" "$libc/libc.a" "$libc/libzigc.a"
}

copy_libcxx_headers() {
  # The driver takes the version of libc++ from a folder's name, and a cache keeps no empty folder.
  mkdir -p "$out/$headers" "$sysroot/include/c++/v1"
  touch "$sysroot/include/c++/v1/.keep"
  cp -rL --no-preserve=mode "$zig"/{libcxx,libcxxabi}/include/. "$out/$headers/"
  rm -rf "$out/$headers/__cxx03"
  cp "$src/config_site.h" "$out/$headers/__config_site"
  sed -i 's|^/\* zig patch: instead of including __config_site.*|#include <__config_site>|' \
    "$out/$headers"/{__config,__configuration/*.h}
  sed -i 's|^} // namespace __format$|format_context::iterator __vformat_to(format_parse_context\&\&, format_context\&\&);\n&|' \
    "$out/$headers/__format/format_functions.h"
}

# job LIBRARY SOURCE FLAG... prints one line of arguments for clang.
job() {
  echo "${*:3} $2 -o $objects/$1_${2##*/}.o"
}

list_jobs() {
  local name cxx=(-std=c++23 -D_LIBCPP_BUILDING_LIBRARY "-I$zig/libcxx/src")
  job cxx "$src/format.cpp" -std=c++23 -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_EXTENSIVE
  for name in locale ios.instantiations algorithm any atomic barrier bind call_once charconv chrono condition_variable \
    condition_variable_destructor error_category exception expected fstream functional future hash ios iostream memory \
    memory_resource mutex mutex_destructor new_handler new_helpers optional ostream print random random_shuffle regex \
    shared_mutex stdexcept string strstream system_error thread typeinfo valarray variant vector verbose_abort \
    filesystem/{directory_entry,directory_iterator,filesystem_clock,filesystem_error,operations,path} ryu/{d2fixed,d2s,f2s}; do
    job cxx "$zig/libcxx/src/$name.cpp" "${cxx[@]}" -DLIBCXX_BUILDING_LIBCXXABI -D_LIBCPP_REMOVE_TRANSITIVE_INCLUDES \
      -DLIBC_NAMESPACE=__llvm_libc_common_utils "-I$zig/libcxx/libc"
  done
  for name in abort_message cxa_{aux_runtime,default_handlers,demangle,exception,exception_storage,guard,handlers} \
    cxa_{personality,vector,virtual} fallback_malloc private_typeinfo stdlib_{exception,new_delete,stdexcept,typeinfo}; do
    job abi "$zig/libcxxabi/src/$name.cpp" "${cxx[@]}" -D_LIBCXXABI_BUILDING_LIBRARY -DLIBCXXABI_NON_DEMANGLING_TERMINATE \
      "-I$zig/libunwind/include"
  done
  job libc "$src/pthread.c"
  job unwind "$zig/libunwind/src/Unwind-wasm.c" -D_LIBUNWIND_HIDE_SYMBOLS "-I$zig/libunwind/include"
}

build_libcxx() {
  # -Os, because the engine compiles whatever a program links, every time that it runs one.
  list_jobs | xargs -P "$(nproc)" -L 1 "${clang[@]}" -c -Os -DNDEBUG \
    "-ffile-prefix-map=$zig=/wasi-sdk/src" "-ffile-prefix-map=$out=/wasi-sdk"
  "$out/bin/clang" "--target=$target" -mexception-handling -w -c "$src/exception_tag.s" -o "$objects/unwind_tag.o"
  "$out/bin/llvm-ar" qcsD "$libs/libc.a" "$objects"/libc_*.o
  "$out/bin/llvm-ar" qcsD "$libs/libc++.a" "$objects"/cxx_*.o
  "$out/bin/llvm-ar" qcsD "$libs/libc++abi.a" "$objects"/abi_*.o
  "$out/bin/llvm-ar" qcsD "$libs/libunwind.a" "$objects"/unwind_*.o
}

# One module with a submodule per header, so that a name still needs its #include. The map lies at the root of the
# tree, which makes every path in a module built from it relative to the tree.
write_module_map() {
  local header public private
  # Left textual: headers that depend on the includer's macros, are deprecated, or that this target lacks.
  public=$(find "$out/$headers" -maxdepth 1 -type f ! -name '*.*' ! -name '__*' -printf '%P\n' |
    grep -vxE 'cassert|ccomplex|ciso646|cstdalign|cstdbool|ctgmath|csetjmp|csignal' | sort)
  private=$(for header in $public; do echo "#include <$header>"; done |
    "${clang[@]}" -std=c++23 -xc++ -M - | tr ' ' '\n' | sed -n 's|.*/c++/v1/__|__|p' |
    grep -vxE '__(config|config_site|configuration/.*|undef_macros|assert|assertion_handler)' | sort -u)
  {
    echo 'module libcxx [system] {'
    for header in $public $private; do
      echo "  module m_${header//[^a-zA-Z0-9]/_} { header \"$headers/$header\" export * }"
    done
    echo '}'
  } >"$out/libcxx.modulemap"
}

export LC_ALL=C
copy_tools
copy_libc
copy_libcxx_headers
write_module_map
build_libcxx
