#!/usr/bin/env bash
# build.sh SDK SOURCE CONFIG OUT FLAG...: compiles ICU's libraries common and i18n into the archive OUT.
set -euo pipefail
export LC_ALL=C
sdk=$1 source=$2 config=$3 out=$4
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

clang=("$sdk/bin/clang" "${@:5}" -std=c++17 -Os -w -fno-exceptions -DNDEBUG -DU_COMMON_IMPLEMENTATION -DU_I18N_IMPLEMENTATION
  -DUNISTR_FROM_CHAR_EXPLICIT= -DUNISTR_FROM_STRING_EXPLICIT= "-I$source/common" "-I$source/i18n")

# Parsing the headers that every file shares would be most of the work. The last two macros above are ones that some files would
# define before those headers.
{
  cat "$config"
  printf '#include <%s>\n' unicode/{utypes,unistr,locid,uniset}.h umutex.h cmemory.h charstr.h algorithm cmath optional utility
} >"$scratch/shared.hpp"
"${clang[@]}" -xc++-header -fpch-instantiate-templates "$scratch/shared.hpp" -o "$scratch/shared.pch"

# Parts that are turned off, or that nothing in Intl leads to.
unused='ucnv.*|serv.*|messageformat2.*|regex.*|rbt(_.*)?|cs(r.*|detect|match)|uspoof.*|u?idna|uts46|usprep|ubidi(ln|transform|wrt)?'
unused+='|ushape|u?search|stsearch|alphaindex|vzone|zrule|ztrans|win.*|tmut.*|umsg|uregion|gender|localematcher|locdistance'
for file in "$source"/{common,i18n}/*.cpp; do
  name=${file##*/}
  [[ ${name%.cpp} =~ ^($unused)$ ]] || echo "$file -o $scratch/${name%.cpp}.o"
done | xargs -P "$(nproc)" -L 1 "${clang[@]}" -include-pch "$scratch/shared.pch" -c
"$sdk/bin/llvm-ar" qcsD "$out" "$scratch"/*.o
