#include "call.hpp"

#include <gg/core.hpp>

#include "take.hpp"
#include "utf8.hpp"

namespace gg::wire {

static_assert(static_cast<int>(core::error_code::other) == GG_SANDBOX_CORE_ERROR_CODE_OTHER,
              "error_code lists the WIT's codes in the WIT's order");

void raise(const gg_sandbox_core_api_error_t& error) {
  throw core::api_error(static_cast<core::error_code>(error.code), take(error.operation), take(error.message));
}

gg_sandbox_overlap_ended_t call::ended(std::uint32_t id) const {
  const auto result = (*this)(gg_sandbox_overlap_wait, guest_option_u32_t{true, id}, guest_option_f64_t{}).val;
  if (result.failure.is_some) raise(result.failure.val);
  return result;
}

void call::reject(const char* name, const std::string& problem) const {
  throw core::api_error(core::error_code::invalid_argument, operation_, name + problem);
}

guest_string_t call::text(const char* name, std::string_view value) const {
  if (const std::size_t valid = utf8_prefix(value); valid != value.size()) {
    reject(name, " must be UTF-8, but is not at byte offset " + std::to_string(valid));
  }
  return {reinterpret_cast<std::uint8_t*>(const_cast<char*>(value.data())), value.size()};
}

guest_option_string_t call::optional_text(const char* name, const std::optional<std::string>& value) const {
  if (!value) return {};
  return {true, text(name, *value)};
}

lent_list<guest_list_string_t> call::texts(const char* name, const std::vector<std::string>& values) const {
  lent_list<guest_list_string_t> lent;
  for (const std::string& value : values) lent.items.push_back(text(name, value));
  return lent;
}

gg_sandbox_core_edit_t call::edit(const char* name, const core::edit& value) const {
  if (const auto* set = std::get_if<std::string>(&value)) return {GG_SANDBOX_CORE_EDIT_SET, {text(name, *set)}};
  if (std::holds_alternative<core::clear>(value)) return {GG_SANDBOX_CORE_EDIT_CLEAR, {}};
  return {GG_SANDBOX_CORE_EDIT_KEEP, {}};
}

guest_option_u64_t call::position(const char* name, std::optional<std::int64_t> value) const {
  if (!value) return {};
  if (*value < 0) reject(name, " must not be negative, but is " + std::to_string(*value));
  return {true, static_cast<std::uint64_t>(*value)};
}

guest_option_u32_t call::count(const char* name, std::optional<std::int64_t> value) const {
  const auto wide = position(name, value);
  return {wide.is_some, wide.val > UINT32_MAX ? UINT32_MAX : static_cast<std::uint32_t>(wide.val)};
}

} // namespace gg::wire
