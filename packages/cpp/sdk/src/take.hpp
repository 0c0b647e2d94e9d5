// The way back: each `take` turns a value that a binding allocated into the SDK's own type, and frees it.
#pragma once

#include <cstdlib>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include <gg/files.hpp>

#include "guest.h"

namespace gg::wire {

std::string take(const guest_string_t& text);
std::vector<std::string> take(const guest_list_string_t& texts);

// Defined in files.cpp. A view returns one too.
files::file_read take(const gg_sandbox_files_file_read_t& read);

template <class Option>
  requires requires(Option option) { option.is_some; }
auto take(const Option& option) {
  if constexpr (std::is_scalar_v<decltype(option.val)>) {
    return option.is_some ? std::optional(option.val) : std::nullopt;
  } else {
    return option.is_some ? std::optional(take(option.val)) : std::nullopt;
  }
}

template <class List, class Convert> auto take(const List& list, Convert take_item) {
  std::vector<decltype(take_item(*list.ptr))> items(list.len);
  for (std::size_t i = 0; i < list.len; ++i) items.data()[i] = take_item(list.ptr[i]);
  if (list.len > 0) std::free(list.ptr); // An empty list's pointer was never allocated.
  return items;
}

} // namespace gg::wire
