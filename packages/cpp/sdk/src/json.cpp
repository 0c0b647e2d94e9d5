#include <gg/json.hpp>

#include <utility>

#include "json_text.hpp"

namespace gg {
namespace {

constexpr const char* type_names[] = {"null", "a boolean", "a number", "a number", "a string", "an array", "an object"};

[[noreturn]] void mistaken(const char* wanted, const json& found) {
  throw json_error(std::string("the JSON value must be ") + wanted + ", but is " + wire::glimpse(found));
}

bool is_pair(const json& item) { return item.is_array() && item.size() == 2 && item[0].is_string(); }

} // namespace

json::json() noexcept = default;
json::json(std::nullptr_t) noexcept {}
json::json(const char* text) : json(std::string(text)) {}
json::json(std::string_view text) : json(std::string(text)) {}
json::json(std::string text) noexcept : kind_(kind::string), text_(std::move(text)) {}
json::json(const json& other) = default;
json::json(json&& other) noexcept = default;
json::~json() = default;

json::json(std::initializer_list<json> items) {
  bool pairs = true;
  for (const json& item : items) pairs = pairs && is_pair(item);
  kind_ = pairs ? kind::object : kind::array;
  for (const json& item : items) {
    if (pairs) {
      (*this)[item[0].text_] = item[1];
    } else {
      push_back(item);
    }
  }
}

json& json::operator=(json other) noexcept {
  kind_ = other.kind_;
  integer_ = other.integer_;
  number_ = other.number_;
  text_.swap(other.text_);
  items_.swap(other.items_);
  members_.swap(other.members_);
  return *this;
}

json json::array(std::initializer_list<json> items) {
  json made;
  made.kind_ = kind::array;
  for (const json& item : items) made.push_back(item);
  return made;
}

json json::object(std::initializer_list<member> members) {
  json made;
  made.kind_ = kind::object;
  for (const auto& [key, value] : members) made[key] = value;
  return made;
}

bool json::is_integer() const noexcept {
  if (kind_ != kind::number) return kind_ == kind::integer;
  // -2^63 is left out, because the whole numbers just below it round to it.
  return number_ > -0x1p63 && number_ < 0x1p63 && number_ == __builtin_trunc(number_);
}

const char* json::type_name() const noexcept { return type_names[static_cast<int>(kind_)]; }

void json::expect(kind wanted) const {
  if (kind_ != wanted) mistaken(type_names[static_cast<int>(wanted)], *this);
}

void json::too_wide() const { mistaken("in the range of its C++ type", *this); }

bool json::as_boolean() const {
  expect(kind::boolean);
  return integer_ != 0;
}

std::int64_t json::as_integer() const {
  if (!is_integer()) mistaken("an integer", *this);
  return kind_ == kind::integer ? integer_ : static_cast<std::int64_t>(number_);
}

double json::as_number() const {
  if (kind_ == kind::integer) return static_cast<double>(integer_);
  expect(kind::number);
  return number_;
}

const std::string& json::as_string() const {
  expect(kind::string);
  return text_;
}

std::string json::value(std::string_view key, const char* fallback) const { return value<std::string>(key, fallback); }

// Parsed text may repeat a key, and then the last one counts.
const json* json::find(std::string_view key) const noexcept {
  for (std::size_t i = members_.size(); i-- > 0;) {
    if (members_[i].key == key) return &members_[i].value;
  }
  return nullptr;
}

const json& json::at(std::string_view key) const {
  expect(kind::object);
  if (const json* found = find(key)) return *found;
  throw json_error("the JSON object has no member " + json(key).dump());
}

const json& json::at(std::size_t index) const {
  expect(kind::array);
  if (index < items_.size()) return items_[index];
  throw json_error("index " + std::to_string(index) + " is outside a JSON array of " + std::to_string(items_.size()));
}

json& json::operator[](std::string_view key) {
  if (is_null()) kind_ = kind::object;
  expect(kind::object);
  if (const json* found = find(key)) return const_cast<json&>(*found);
  append(std::string(key), nullptr);
  return members_.back().value;
}

json& json::operator[](std::size_t index) { return const_cast<json&>(at(index)); }

void json::append(std::string key, json value) { members_.push_back({std::move(key), std::move(value)}); }

void json::push_back(json item) {
  if (is_null()) kind_ = kind::array;
  expect(kind::array);
  items_.push_back(std::move(item));
}

std::size_t json::size() const {
  if (!is_null() && !is_array() && !is_object()) mistaken("an array or an object", *this);
  return items_.size() + members_.size();
}

const json* json::begin() const {
  if (is_object()) throw json_error("a loop over a JSON object needs its items()");
  if (!is_null()) expect(kind::array);
  return items_.data();
}

const json* json::end() const { return begin() + items_.size(); }

const std::vector<json::member>& json::items() const {
  if (!is_null()) expect(kind::object);
  return members_;
}

bool json::equals(const json& other) const noexcept {
  if (is_number() && other.is_number() && kind_ != other.kind_) {
    const json &whole = kind_ == kind::integer ? *this : other, &real = kind_ == kind::integer ? other : *this;
    return real.is_integer() && static_cast<std::int64_t>(real.number_) == whole.integer_;
  }
  if (kind_ != other.kind_ || integer_ != other.integer_ || number_ != other.number_ || text_ != other.text_ || items_ != other.items_ ||
      members_.size() != other.members_.size()) {
    return false;
  }
  for (const member& own : members_) {
    const json* found = other.find(own.key);
    if (!found || *found != *find(own.key)) return false;
  }
  return true;
}

} // namespace gg
