// A JSON value, for what a tool's schema leaves untyped. It is no part of <gg.hpp>, so a program that does not use it
// pays nothing, and its work is compiled ahead, so one that does pays little.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iosfwd>
#include <map>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace gg {

// What a json throws for text that is not JSON, for a value of another type, and for a missing key or index.
class json_error : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

class json {
public:
  struct member;

  json() noexcept;
  json(std::nullptr_t) noexcept;
  json(const char* text);
  json(std::string_view text);
  json(std::string text) noexcept;

  template <class T>
    requires std::is_arithmetic_v<T>
  json(T value) noexcept : json() {
    if constexpr (std::is_same_v<T, bool>) {
      kind_ = kind::boolean;
      integer_ = value;
    } else if (std::is_floating_point_v<T> || (value > 0 && static_cast<std::uint64_t>(value) > INT64_MAX)) {
      kind_ = kind::number;
      number_ = static_cast<double>(value);
    } else {
      kind_ = kind::integer;
      integer_ = static_cast<std::int64_t>(value);
    }
  }

  template <class T>
    requires std::is_convertible_v<const T&, json>
  json(const std::vector<T>& items) : json(array()) {
    for (const T& item : items) push_back(item);
  }

  template <class T>
    requires std::is_convertible_v<const T&, json>
  json(const std::map<std::string, T>& members) : json(object()) {
    for (const auto& [key, value] : members) append(key, value);
  }

  // A list of pairs that each start with a string is an object. Any other list is an array.
  json(std::initializer_list<json> items);
  static json array(std::initializer_list<json> items = {});
  static json object(std::initializer_list<member> members = {});
  static json parse(std::string_view text);

  json(const json& other);
  json(json&& other) noexcept;
  json& operator=(json other) noexcept;
  ~json();

  bool is_null() const noexcept { return kind_ == kind::null; }
  bool is_boolean() const noexcept { return kind_ == kind::boolean; }
  bool is_number() const noexcept { return kind_ == kind::integer || kind_ == kind::number; }
  // True for a whole number that fits 64 bits, however it was written.
  bool is_integer() const noexcept;
  bool is_string() const noexcept { return kind_ == kind::string; }
  bool is_array() const noexcept { return kind_ == kind::array; }
  bool is_object() const noexcept { return kind_ == kind::object; }
  // The type as an error words it, such as "an array".
  const char* type_name() const noexcept;

  // T is bool, a number, std::string, json, or a std::vector of one of these.
  template <class T> T get() const {
    if constexpr (std::is_same_v<T, json>) {
      return *this;
    } else if constexpr (std::is_same_v<T, bool>) {
      return as_boolean();
    } else if constexpr (std::is_integral_v<T>) {
      const std::int64_t whole = as_integer();
      const T narrowed = static_cast<T>(whole);
      if (static_cast<std::int64_t>(narrowed) != whole || (std::is_unsigned_v<T> && whole < 0)) too_wide();
      return narrowed;
    } else if constexpr (std::is_floating_point_v<T>) {
      return static_cast<T>(as_number());
    } else if constexpr (std::is_constructible_v<T, const std::string&>) {
      return T(as_string());
    } else {
      T items;
      for (const json& item : *this) items.push_back(item.get<typename T::value_type>());
      return items;
    }
  }

  // The member, or the fallback if it is missing or null.
  template <class T> T value(std::string_view key, T fallback) const {
    const json* found = find(key);
    return found && !found->is_null() ? found->get<T>() : std::move(fallback);
  }
  std::string value(std::string_view key, const char* fallback) const;

  // Null, if this is no object or has no such member.
  const json* find(std::string_view key) const noexcept;
  bool contains(std::string_view key) const noexcept { return find(key) != nullptr; }
  const json& at(std::string_view key) const;
  const json& at(std::size_t index) const;
  const json& operator[](std::string_view key) const { return at(key); }
  const json& operator[](std::size_t index) const { return at(index); }
  // Adds a null member if there is none. A null value first becomes an object.
  json& operator[](std::string_view key);
  json& operator[](std::size_t index);
  // A null value first becomes an array.
  void push_back(json item);

  // The count of an array's items or of an object's members. Null has none.
  std::size_t size() const;
  bool empty() const { return size() == 0; }
  // An array's items. Null has none.
  const json* begin() const;
  const json* end() const;
  // An object's members, in the order written.
  const std::vector<member>& items() const;

  // One line, unless an indent is given. A number that is not finite becomes null.
  std::string dump(int indent = -1) const;

  friend bool operator==(const json& a, const json& b) noexcept { return a.equals(b); }
  template <class Traits> friend std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out, const json& value) {
    return out << value.dump();
  }

private:
  friend class json_parser;
  enum class kind { null, boolean, integer, number, string, array, object };

  // Adds a member without looking for its key.
  void append(std::string key, json value);
  void expect(kind wanted) const;
  [[noreturn]] void too_wide() const;
  bool as_boolean() const;
  std::int64_t as_integer() const;
  double as_number() const;
  const std::string& as_string() const;
  bool equals(const json& other) const noexcept;

  kind kind_ = kind::null;
  std::int64_t integer_ = 0;
  double number_ = 0;
  std::string text_;
  std::vector<json> items_;
  std::vector<member> members_;
};

struct json::member {
  std::string key;
  json value;
};

} // namespace gg
