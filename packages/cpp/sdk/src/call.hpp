// The way out: checks a function's arguments, lends them to a generated binding, and throws its failure.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <vector>

#include <gg/core.hpp>

#include "guest.h"

namespace gg::wire {

// Throws the host's failure as an api_error.
[[noreturn]] void raise(const gg_sandbox_core_api_error_t& error);

// A list that is lent to a binding.
template <class List> struct lent_list {
  std::vector<std::remove_pointer_t<decltype(List::ptr)>> items;
  List list{};
};

// One call of an operation. Each conversion takes the argument's name for its error, and borrows the value.
class call {
public:
  explicit call(const char* operation) : operation_(operation) {}

  // Refuses text that is not UTF-8, on which the engine would trap.
  guest_string_t text(const char* name, std::string_view value) const;
  guest_option_string_t optional_text(const char* name, const std::optional<std::string>& value) const;
  lent_list<guest_list_string_t> texts(const char* name, const std::vector<std::string>& values) const;
  gg_sandbox_core_edit_t edit(const char* name, const core::edit& value) const;

  // Refuses a number that was cast to the enum and is none of its cases, on which the engine would trap.
  template <class Option, class Enum> Option choice(const char* name, std::optional<Enum> value, Enum last, const char* type) const {
    if (!value) return {};
    if (*value < Enum{} || *value > last) reject(name, std::string(" is not one of ") + type + "'s values");
    return {true, static_cast<decltype(Option::val)>(*value)};
  }

  // Refuses a negative number.
  guest_option_u64_t position(const char* name, std::optional<std::int64_t> value) const;
  // The same, but one too large for the wire becomes its largest, which is past every cap too.
  guest_option_u32_t count(const char* name, std::optional<std::int64_t> value) const;

  // Calls a binding. The caller owns the result, and frees it by passing it to `take`.
  template <class... Parameters, class... Arguments> auto operator()(void (*binding)(Parameters...), Arguments... arguments) const {
    std::remove_pointer_t<std::tuple_element_t<sizeof...(Arguments), std::tuple<Parameters...>>> result;
    binding(pass(arguments)..., &result);
    if (result.is_err) raise(result.val.err);
    if constexpr (requires { result.val.ok; }) return result.val.ok;
  }

  // Waits for a call that overlaps. The caller owns its reply or its result.
  gg_sandbox_overlap_ended_t ended(std::uint32_t id) const;

private:
  // The bindings take a scalar by value and everything else by address.
  template <class T> static auto pass(T& argument) {
    if constexpr (std::is_scalar_v<T>) {
      return argument;
    } else {
      return &argument;
    }
  }

  template <class List> static List* pass(lent_list<List>& argument) {
    argument.list = {argument.items.data(), argument.items.size()};
    return &argument.list;
  }

  [[noreturn]] void reject(const char* name, const std::string& problem) const;

  const char* operation_;
};

} // namespace gg::wire
